-- The message queue. Times are UTC, from the database's clock.
--
-- A deleted app, topic or subscription keeps its row, with status 'X'. Its
-- live_name is then NULL, which frees the name. Whatever belongs to it is
-- marked in the same transaction, so a new owner of the name inherits nothing.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS mq_registed_app (
  id                  BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  app_id              VARCHAR(64) NOT NULL,
  state               ENUM('pending', 'approved', 'rejected') NOT NULL DEFAULT 'pending',
  owner_id            BIGINT NOT NULL DEFAULT 0 COMMENT '0: the admins',
  owner_active        BOOLEAN NOT NULL DEFAULT TRUE,
  revision            BIGINT NOT NULL DEFAULT 0 COMMENT 'changes with who receives what the app publishes',
  create_time         DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  create_user_id      BIGINT NOT NULL DEFAULT 0,
  last_update_time    DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  last_update_user_id BIGINT NOT NULL DEFAULT 0,
  status              ENUM('A', 'X') NOT NULL DEFAULT 'A',
  live_name           VARCHAR(64) AS (IF(status = 'A', app_id, NULL)) STORED,
  UNIQUE KEY by_name (live_name),
  KEY by_owner (owner_id, live_name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT IGNORE INTO mq_registed_app (id, app_id, state) VALUES (1, 'kerb', 'approved');

CREATE TABLE IF NOT EXISTS mq_app_key (
  id             BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  app_row_id     BIGINT NOT NULL,
  name           VARCHAR(64) NOT NULL,
  digest         BINARY(64) NOT NULL COMMENT 'SHA-256 of the key, in hex',
  hint           CHAR(4) NOT NULL COMMENT 'the last characters of the key',
  create_time    DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  create_user_id BIGINT NOT NULL DEFAULT 0,
  UNIQUE KEY by_digest (digest),
  KEY by_app (app_row_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS mq_topic_info (
  topic_id            BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  app_id              VARCHAR(64) NOT NULL,
  topic_name          VARCHAR(64) NOT NULL,
  is_open             BOOLEAN NOT NULL DEFAULT FALSE,
  retention_hours     INT NOT NULL,
  table_state         ENUM('creating', 'ready', 'dropped') NOT NULL DEFAULT 'creating',
  purge_after         BIGINT NOT NULL DEFAULT 0 COMMENT 'the message id at which purging goes on',
  create_time         DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  create_user_id      BIGINT NOT NULL DEFAULT 0,
  last_update_time    DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  last_update_user_id BIGINT NOT NULL DEFAULT 0,
  status              ENUM('A', 'X') NOT NULL DEFAULT 'A',
  live_name           VARCHAR(64) AS (IF(status = 'A', topic_name, NULL)) STORED,
  UNIQUE KEY by_name (app_id, live_name),
  KEY by_state (status, table_state)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Each topic's table, mq_message_<name>_<topic id>, is created LIKE this one.
-- A migration that changes it must change those too.
CREATE TABLE IF NOT EXISTS mq_topic_template (
  message_id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  app_id              VARCHAR(64) NOT NULL,
  topic_id            BIGINT NOT NULL,
  content             MEDIUMBLOB NOT NULL,
  content_type        VARBINARY(255) NOT NULL,
  attributes          VARBINARY(4096) NOT NULL DEFAULT '' COMMENT 'query-encoded',
  ordering_key        VARBINARY(255) NOT NULL DEFAULT '',
  create_time         DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  create_user_id      BIGINT NOT NULL DEFAULT 0,
  last_update_time    DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  last_update_user_id BIGINT NOT NULL DEFAULT 0,
  status              ENUM('A', 'X') NOT NULL DEFAULT 'A'
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS mq_consumer_topic_relation (
  subscription_id     BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  app_id              VARCHAR(64) NOT NULL COMMENT 'the app that owns the topic',
  topic_id            BIGINT NOT NULL,
  topic_name          VARCHAR(64) NOT NULL,
  consumer_row_id     BIGINT NOT NULL,
  consumer_id         VARCHAR(64) NOT NULL COMMENT 'the app that consumes',
  name                VARCHAR(64) NOT NULL,
  state               ENUM('pending', 'approved', 'rejected') NOT NULL,
  mode                ENUM('push', 'webhook', 'pull') NOT NULL,
  url                 VARCHAR(2048) NOT NULL,
  ack_timeout_seconds INT NOT NULL,
  max_redeliveries    TINYINT NOT NULL,
  retry_delays        VARBINARY(64) NOT NULL COMMENT 'JSON: seconds',
  max_concurrency     SMALLINT NOT NULL,
  attribute_filter    VARBINARY(4096) NOT NULL COMMENT 'query-encoded',
  paused              BOOLEAN NOT NULL DEFAULT FALSE,
  gone                BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'paused by a 410',
  receipt_key         BINARY(32) NOT NULL,
  secret              VARBINARY(64) NOT NULL,
  old_secret          VARBINARY(64) NOT NULL DEFAULT '',
  old_secret_end_time DATETIME(6) NULL,
  breaker_streak      VARBINARY(128) NOT NULL DEFAULT '[]' COMMENT 'JSON: message ids',
  breaker_seconds     INT NOT NULL DEFAULT 0 COMMENT 'from breaker_time to the next probe; 0: not tripped',
  breaker_time        DATETIME(6) NULL,
  retry_after_time    DATETIME(6) NULL,
  swept               BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'deleted, and its results are gone for good',
  create_time         DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  create_user_id      BIGINT NOT NULL DEFAULT 0,
  last_update_time    DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  last_update_user_id BIGINT NOT NULL DEFAULT 0,
  status              ENUM('A', 'X') NOT NULL DEFAULT 'A',
  live_name           VARCHAR(64) AS (IF(status = 'A', name, NULL)) STORED,
  UNIQUE KEY by_name (consumer_id, live_name),
  KEY by_topic (topic_id, status),
  KEY by_status (status, swept)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- One row for each message and subscription. by_due is the only secondary
-- index, since every publish and every send pays for each one. It keeps the
-- finished rows apart from those that a claim walks over. No column is
-- nullable: a row that never changes size is updated in place.
CREATE TABLE IF NOT EXISTS mq_message_consume_result (
  subscription_id     BIGINT NOT NULL,
  message_id          BIGINT NOT NULL,
  consumer_id         VARCHAR(64) NOT NULL,
  consume_status      ENUM('N', 'Y') NOT NULL DEFAULT 'N',
  consume_count       TINYINT NOT NULL DEFAULT 0 COMMENT 'sends since publishing or the last replay',
  phase               ENUM('last_send', 'queued', 'blocked', 'acked', 'dead', 'discarded') NOT NULL DEFAULT 'queued',
  due_time            DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) COMMENT '9999-12-31: never',
  send_serial         INT NOT NULL DEFAULT 0 COMMENT 'sends in all',
  send_time           DATETIME(6) NOT NULL DEFAULT '9999-12-31',
  fault               ENUM('none', 'ack_timeout', 'nacked', 'send_failed', 'endpoint_down') NOT NULL DEFAULT 'none'
                      COMMENT 'why the newest send has not finished the result',
  first_status        SMALLINT NOT NULL DEFAULT 0 COMMENT 'of a first POST that needs no row in mq_send_log; else 0',
  first_ms            INT NOT NULL DEFAULT 0 COMMENT 'how long that POST took',
  ordering_key        VARBINARY(255) NOT NULL DEFAULT '',
  wire_size           INT NOT NULL COMMENT 'bytes that the message adds to a reply',
  create_time         DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  create_user_id      BIGINT NOT NULL DEFAULT 0,
  last_update_time    DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  last_update_user_id BIGINT NOT NULL DEFAULT 0,
  status              ENUM('A', 'X') NOT NULL DEFAULT 'A',
  PRIMARY KEY (subscription_id, message_id),
  KEY by_due (subscription_id, phase, due_time, message_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS mq_send_log (
  subscription_id BIGINT NOT NULL,
  message_id      BIGINT NOT NULL,
  send_serial     INT NOT NULL,
  send_time       DATETIME(6) NOT NULL,
  http_status     SMALLINT NOT NULL COMMENT '0: no reply',
  duration_ms     INT NOT NULL,
  excerpt         VARBINARY(256) NOT NULL,
  error           VARBINARY(128) NOT NULL,
  PRIMARY KEY (subscription_id, message_id, send_serial)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The pending results of each ordering key, in the order of their turns.
CREATE TABLE IF NOT EXISTS mq_ordering_line (
  subscription_id BIGINT NOT NULL,
  ordering_key    VARBINARY(255) NOT NULL,
  place           BIGINT NOT NULL COMMENT 'the message id; 0 once its turn has begun',
  message_id      BIGINT NOT NULL,
  PRIMARY KEY (subscription_id, ordering_key, place)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS mq_dedup (
  topic_id    BIGINT NOT NULL,
  dedup_id    VARBINARY(255) NOT NULL,
  message_id  BIGINT NOT NULL,
  create_time DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (topic_id, dedup_id),
  KEY by_age (create_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
