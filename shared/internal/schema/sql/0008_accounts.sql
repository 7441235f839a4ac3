-- A contact counts as verified while it equals the one that was verified, so a
-- change by the previous release ends that too. phone_address is the verified
-- phone in international form, and email_address the verified email in lower case.
--
-- A guest's row has deleted_at from the start, which hides it from logins and
-- lists. erased_at says that the person's rides and orders have been cleared too.
ALTER TABLE OBO_TABLE_USER
  ADD COLUMN plate          VARCHAR(16) NOT NULL DEFAULT '',
  ADD COLUMN verified_phone VARCHAR(16) NULL,
  ADD COLUMN phone_address  VARCHAR(32) NULL,
  ADD COLUMN verified_email VARCHAR(64) NULL,
  ADD COLUMN email_address  VARCHAR(64) NULL,
  ADD COLUMN guest          BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN erased_at      DATETIME(6) NULL,
  ADD UNIQUE KEY one_phone_address (phone_address),
  ADD UNIQUE KEY one_email_address (email_address);

ALTER TABLE auth_session
  ADD COLUMN device VARCHAR(64) NOT NULL DEFAULT '';

-- The newest code for each purpose and recipient. user_id is 0 if no account has
-- the recipient: nothing was sent, but guesses are treated the same.
CREATE TABLE IF NOT EXISTS auth_code (
  slot       BINARY(64) NOT NULL PRIMARY KEY COMMENT 'SHA-256 of the purpose and the recipient, in hex',
  user_id    BIGINT NOT NULL,
  code_hash  VARCHAR(255) NOT NULL,
  guesses    TINYINT NOT NULL DEFAULT 0,
  expires_at DATETIME(6) NOT NULL,
  KEY by_user (user_id),
  KEY by_expiry (expires_at)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

-- Sessions that lately ended or lost their approval. The schedule repeats that in
-- Redis, whose failover may have undone it.
CREATE TABLE IF NOT EXISTS auth_revocation (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  user_id    BIGINT NOT NULL,
  role       ENUM('passenger', 'driver', 'console') NOT NULL,
  session_id VARBINARY(64) NOT NULL,
  revoked_at DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
