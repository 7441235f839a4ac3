-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS kerb_lease (
  name       VARBINARY(128) NOT NULL PRIMARY KEY,
  holder     BIGINT NOT NULL,
  expires_at DATETIME(6) NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS kerb_idempotency (
  key_digest  BINARY(32) NOT NULL PRIMARY KEY,
  body_digest BINARY(32) NOT NULL,
  result      MEDIUMBLOB NULL,
  expires_at  DATETIME(6) NOT NULL,
  KEY by_expiry (expires_at)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
