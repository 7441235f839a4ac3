-- +goose NO TRANSACTION
-- +goose Up

-- u_name is the name as registered; name_key is its folded form, which logins
-- match. A deleted account keeps its row, emptied, so that its id is never reused.
CREATE TABLE IF NOT EXISTS OBO_TABLE_USER (
  u_id            BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  u_name          VARCHAR(32) NULL,
  name_key        VARBINARY(512) NULL,
  password        VARCHAR(255) NOT NULL,
  phone           VARCHAR(16) NOT NULL,
  createtime      DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  email           VARCHAR(64) NULL,
  id_card         VARCHAR(18) NULL,
  driver          ENUM('yes', 'no') NOT NULL DEFAULT 'no',
  display_name    VARCHAR(64) NOT NULL DEFAULT '',
  vehicle         VARCHAR(128) NOT NULL DEFAULT '',
  driver_approved BOOLEAN NOT NULL DEFAULT FALSE,
  admin           BOOLEAN NOT NULL DEFAULT FALSE,
  disabled        BOOLEAN NOT NULL DEFAULT FALSE,
  deleted_at      DATETIME(6) NULL,
  UNIQUE KEY one_u_name (u_name),
  UNIQUE KEY one_name_key (name_key),
  UNIQUE KEY one_id_card (id_card),
  KEY admins (admin, disabled)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- A session lives while its Redis hash does. This table only lists an account's
-- sessions, so that revoking them never depends on a key that Redis may evict.
CREATE TABLE IF NOT EXISTS auth_session (
  user_id    BIGINT NOT NULL,
  role       ENUM('passenger', 'driver', 'console') NOT NULL,
  session_id VARBINARY(64) NOT NULL,
  created_at DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (user_id, role, session_id)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS auth_key (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  digest     VARBINARY(64) NOT NULL,
  name       VARCHAR(64) NOT NULL,
  scopes     VARCHAR(255) NOT NULL,
  created_by BIGINT NOT NULL,
  created_at DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  UNIQUE KEY one_digest (digest),
  KEY by_creator (created_by)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
