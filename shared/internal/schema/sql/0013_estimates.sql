-- What has been learned from past trips: for each group of like trips, how many
-- had each detour and each pace. No row describes a trip.
CREATE TABLE IF NOT EXISTS dispatch_trip_tally (
  name  VARBINARY(64)   NOT NULL,
  tally VARBINARY(4096) NOT NULL,
  PRIMARY KEY (name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The SHA-256 of each batch of trips that was taught, so that none counts twice.
CREATE TABLE IF NOT EXISTS dispatch_trip_batch (
  digest BINARY(32) NOT NULL,
  PRIMARY KEY (digest)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- One row, which whoever changes the tallies locks. The generation rises each
-- time that they are forgotten.
CREATE TABLE IF NOT EXISTS dispatch_learning (
  id         TINYINT NOT NULL,
  generation INT     NOT NULL,
  PRIMARY KEY (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT IGNORE INTO dispatch_learning (id, generation) VALUES (1, 1);

-- learned_in is the last generation that has counted the ride.
-- The paces, in seconds per metre of straight line, are estimated at the request,
-- so that an ETA needs no query. 0.2 is 5 m/s.
ALTER TABLE OBO_TABLE_ORDER
  ADD COLUMN learned_in INT NOT NULL DEFAULT 0,
  ADD COLUMN trip_pace DOUBLE NOT NULL DEFAULT 0.2,
  ADD COLUMN approach_pace DOUBLE NOT NULL DEFAULT 0.2,
  ADD KEY to_learn (state, learned_in);
