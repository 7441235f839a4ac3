-- What an area has beside its circle and its four rates. It is a table of its
-- own because the previous release replaces an area's whole row at each edit.
CREATE TABLE IF NOT EXISTS dispatch_area_option (
  name                     VARCHAR(64) NOT NULL,
  time_zone                VARCHAR(64) NOT NULL,
  search_radius_m          DOUBLE      NOT NULL,
  start_pin                BOOLEAN     NOT NULL,
  tariff_per_wait_minute   BIGINT      NOT NULL,
  tariff_free_wait_seconds INT         NOT NULL,
  tariff_no_show_fee       BIGINT      NOT NULL,
  PRIMARY KEY (name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- area, search_radius_m and the tariff are copied from the area at the request.
-- car is the accepting driver's name, vehicle and plate, as JSON.
-- charges lists, as JSON, what is billed beside the fare, and surcharge is their sum.
-- paid is the ledger's sum, or NULL until the ride is billed or paid for.
-- balance_sign is 1 if money is owed, and -1 if a refund is due.
ALTER TABLE OBO_TABLE_ORDER
  ADD COLUMN area VARCHAR(64) NOT NULL DEFAULT '',
  ADD COLUMN search_radius_m DOUBLE NOT NULL DEFAULT 3000,
  ADD COLUMN tariff_per_wait_minute BIGINT NOT NULL DEFAULT 0,
  ADD COLUMN tariff_free_wait_seconds INT NOT NULL DEFAULT 180,
  ADD COLUMN tariff_no_show_fee BIGINT NOT NULL DEFAULT 0,
  ADD COLUMN note VARCHAR(255) NOT NULL DEFAULT '',
  ADD COLUMN guest BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN booking_id BIGINT NULL,
  ADD COLUMN pickup_at DATETIME(3) NULL,
  ADD COLUMN pin VARCHAR(8) NOT NULL DEFAULT '',
  ADD COLUMN wrong_pins INT NOT NULL DEFAULT 0,
  ADD COLUMN arrived_at DATETIME(3) NULL,
  ADD COLUMN car TEXT NULL,
  ADD COLUMN charges TEXT NULL,
  ADD COLUMN surcharge BIGINT NOT NULL DEFAULT 0,
  ADD COLUMN paid BIGINT NULL,
  ADD COLUMN balance_sign TINYINT NOT NULL DEFAULT 0,
  ADD UNIQUE KEY one_ride_per_booking (booking_id),
  ADD KEY passenger_history (passenger_id, requested_at),
  ADD KEY driver_history (driver_id, requested_at),
  ADD KEY state_history (state, requested_at),
  ADD KEY area_history (area, requested_at),
  ADD KEY area_state_history (area, state, requested_at),
  ADD KEY balance_history (balance_sign, requested_at),
  ADD KEY by_end (ended_at),
  ADD KEY by_driver_and_end (driver_id, ended_at);

-- What happened to each ride, in order.
CREATE TABLE IF NOT EXISTS dispatch_step (
  id        BIGINT       NOT NULL AUTO_INCREMENT,
  ride_id   BIGINT       NOT NULL,
  taken_at  DATETIME(3)  NOT NULL,
  step      VARCHAR(32)  NOT NULL,
  -- Who took the step; for an offer, who got it. NULL for what Kerb did by itself.
  user_id   BIGINT       NULL,
  reason    VARCHAR(255) NOT NULL,
  PRIMARY KEY (id),
  KEY by_ride (ride_id),
  KEY by_user (user_id, ride_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Rides that are asked for ahead of time.
CREATE TABLE IF NOT EXISTS dispatch_booking (
  id              BIGINT       NOT NULL AUTO_INCREMENT,
  state           ENUM('booked', 'dispatched', 'cancelled', 'missed') NOT NULL,
  passenger_id    BIGINT       NOT NULL,
  guest           BOOLEAN      NOT NULL,
  -- The driver who gets the first offer, if free.
  driver_id       BIGINT       NULL,
  area            VARCHAR(64)  NOT NULL,
  pickup_at       DATETIME(3)  NOT NULL,
  pickup_lat      DOUBLE       NOT NULL,
  pickup_lon      DOUBLE       NOT NULL,
  pickup_address  VARCHAR(255) NOT NULL,
  dropoff_lat     DOUBLE       NOT NULL,
  dropoff_lon     DOUBLE       NOT NULL,
  dropoff_address VARCHAR(255) NOT NULL,
  note            VARCHAR(255) NOT NULL,
  currency        CHAR(3)      NOT NULL,
  estimated_fare  BIGINT       NOT NULL,
  ride_id         BIGINT       NULL,
  -- Why the booking is held up, or was missed.
  attention       VARCHAR(32)  NOT NULL DEFAULT '',
  cancel_reason   VARCHAR(255) NOT NULL DEFAULT '',
  created_at      DATETIME(3)  NOT NULL,
  -- When a round must next look at the booking. NULL once nothing is left to do.
  due_at          DATETIME(3)  NULL,
  PRIMARY KEY (id),
  KEY by_due_time (due_at),
  KEY by_time (pickup_at),
  KEY by_passenger (passenger_id, pickup_at),
  KEY by_area (area, pickup_at),
  KEY by_state (state, pickup_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
