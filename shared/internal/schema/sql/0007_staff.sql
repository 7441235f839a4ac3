-- grants holds a JSON list. The release reads only auth_key.scopes, which therefore
-- never names a scope that is limited to a place.
ALTER TABLE auth_key ADD COLUMN grants MEDIUMTEXT NULL;

-- A driver is suspended while suspended_at is set and driver_approved is not.
-- totp_step is the last 30-second step whose code was used, and recovery_codes
-- the digests of the unused ones.
ALTER TABLE OBO_TABLE_USER
  ADD COLUMN grants MEDIUMTEXT NULL,
  ADD COLUMN has_grants BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN note VARCHAR(500) NOT NULL DEFAULT '',
  ADD COLUMN suspended_at DATETIME(6) NULL,
  ADD COLUMN suspended_by BIGINT NULL,
  ADD COLUMN approved_before_suspension BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN totp_secret VARCHAR(64) NOT NULL DEFAULT '',
  ADD COLUMN totp_pending VARCHAR(64) NOT NULL DEFAULT '',
  ADD COLUMN totp_step BIGINT NOT NULL DEFAULT 0,
  ADD COLUMN recovery_codes TEXT NULL,
  ADD KEY by_phone (phone),
  ADD KEY by_email (email),
  ADD KEY by_display_name (display_name),
  ADD KEY by_approval (driver, driver_approved),
  ADD KEY by_grants (has_grants);

-- old_values and new_values are JSON, and hold only the fields that changed.
CREATE TABLE IF NOT EXISTS audit_entry (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  at         DATETIME(6) NOT NULL,
  actor_id   BIGINT NOT NULL,
  key_id     BIGINT NULL,
  action     VARBINARY(64) NOT NULL,
  entity     VARBINARY(512) NOT NULL,
  city_id    BIGINT NULL,
  old_values MEDIUMTEXT NOT NULL,
  new_values MEDIUMTEXT NOT NULL,
  KEY by_time (at),
  KEY by_entity (entity, at),
  KEY by_actor (actor_id, at),
  KEY by_actor_in_order (actor_id, id),
  KEY by_key (key_id, at),
  KEY by_action (action, at),
  KEY by_city (city_id, at)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- One thing's share of an entry, such as a spec's in an import.
CREATE TABLE IF NOT EXISTS audit_part (
  entry_id   BIGINT NOT NULL,
  entity     VARBINARY(512) NOT NULL,
  at         DATETIME(6) NOT NULL,
  old_values MEDIUMTEXT NOT NULL,
  new_values MEDIUMTEXT NOT NULL,
  PRIMARY KEY (entry_id, entity),
  KEY by_entity (entity, at)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
