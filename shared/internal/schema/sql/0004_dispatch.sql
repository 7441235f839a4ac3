-- +goose Up

-- One row per ride. Amounts are minor units of the ride's currency.
CREATE TABLE IF NOT EXISTS OBO_TABLE_ORDER (
  id               BIGINT       NOT NULL AUTO_INCREMENT,
  state            ENUM('searching', 'offered', 'accepted', 'started', 'finished', 'cancelled', 'no_driver') NOT NULL,
  -- Rises with every change.
  version          INT          NOT NULL DEFAULT 1,
  -- Cleared by every change, and set once both parties' sessions are known to show it.
  mirrored         BOOLEAN      NOT NULL DEFAULT FALSE,

  passenger_id     BIGINT       NOT NULL,
  driver_id        BIGINT       NULL,
  -- The passenger chose the driver, so no other is looked for.
  driver_picked    BOOLEAN      NOT NULL DEFAULT FALSE,
  -- The driver has asked to go idle after this ride.
  driver_leaving   BOOLEAN      NOT NULL DEFAULT FALSE,
  -- Who declined, let the offer lapse or cancelled: user ids as a JSON array.
  former_drivers   VARCHAR(2200) CHARACTER SET ascii NOT NULL DEFAULT '[]',

  pickup_lat       DOUBLE       NOT NULL,
  pickup_lon       DOUBLE       NOT NULL,
  pickup_address   VARCHAR(255) NOT NULL DEFAULT '',
  dropoff_lat      DOUBLE       NOT NULL,
  dropoff_lon      DOUBLE       NOT NULL,
  dropoff_address  VARCHAR(255) NOT NULL DEFAULT '',
  -- Where the ride really began and ended.
  start_lat        DOUBLE       NULL,
  start_lon        DOUBLE       NULL,
  end_lat          DOUBLE       NULL,
  end_lon          DOUBLE       NULL,

  -- The tariff in force at the request; later changes to the area don't reach it.
  currency         CHAR(3)      NOT NULL,
  tariff_base      BIGINT       NOT NULL,
  tariff_per_km    BIGINT       NOT NULL,
  tariff_per_minute BIGINT      NOT NULL,
  tariff_minimum   BIGINT       NOT NULL,
  estimated_fare   BIGINT       NOT NULL,
  distance_m       BIGINT       NULL,
  fare             BIGINT       NULL,

  requested_at     DATETIME(3)  NOT NULL,
  search_ends_at   DATETIME(3)  NOT NULL,
  offered_at       DATETIME(3)  NULL,
  offer_ends_at    DATETIME(3)  NULL,
  accepted_at      DATETIME(3)  NULL,
  started_at       DATETIME(3)  NULL,
  ended_at         DATETIME(3)  NULL,
  cancelled_by     ENUM('passenger', 'driver', 'admin') NULL,
  cancel_reason    VARCHAR(255) NOT NULL DEFAULT '',

  -- These two are what makes a second open ride impossible. An offer counts.
  open_passenger_id BIGINT AS (IF(state IN ('searching', 'offered', 'accepted', 'started'), passenger_id, NULL)) STORED,
  open_driver_id    BIGINT AS (IF(state IN ('offered', 'accepted', 'started'), driver_id, NULL)) STORED,

  PRIMARY KEY (id),
  UNIQUE KEY one_open_ride_per_passenger (open_passenger_id),
  UNIQUE KEY one_open_ride_per_driver (open_driver_id),
  KEY by_state (state),
  KEY by_passenger (passenger_id),
  KEY by_driver (driver_id),
  KEY by_request_time (requested_at),
  KEY to_mirror (mirrored)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- What each party of a finished ride said of the other.
CREATE TABLE IF NOT EXISTS dispatch_rating (
  ride_id    BIGINT        NOT NULL,
  rated_role ENUM('passenger', 'driver') NOT NULL,
  stars      TINYINT       NOT NULL,
  comment    VARCHAR(1000) NOT NULL,
  rated_at   DATETIME(3)   NOT NULL,
  PRIMARY KEY (ride_id, rated_role)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The sums of dispatch_rating, so that showing an average reads one row.
CREATE TABLE IF NOT EXISTS dispatch_reputation (
  user_id BIGINT NOT NULL,
  role    ENUM('passenger', 'driver') NOT NULL,
  stars   BIGINT NOT NULL,
  ratings BIGINT NOT NULL,
  PRIMARY KEY (user_id, role)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS dispatch_area (
  name              VARCHAR(64) NOT NULL,
  center_lat        DOUBLE      NOT NULL,
  center_lon        DOUBLE      NOT NULL,
  radius_m          DOUBLE      NOT NULL,
  currency          CHAR(3)     NOT NULL,
  tariff_base       BIGINT      NOT NULL,
  tariff_per_km     BIGINT      NOT NULL,
  tariff_per_minute BIGINT      NOT NULL,
  tariff_minimum    BIGINT      NOT NULL,
  PRIMARY KEY (name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
