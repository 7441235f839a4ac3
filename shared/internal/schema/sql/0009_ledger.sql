-- The payments and refunds of orders and rides. Rows are only added.
CREATE TABLE IF NOT EXISTS ledger_entry (
    entry_id     BIGINT          NOT NULL AUTO_INCREMENT PRIMARY KEY,
    account_type VARCHAR(8)      NOT NULL, -- order or ride
    account_id   BIGINT          NOT NULL,
    kind         VARCHAR(8)      NOT NULL, -- payment or refund
    amount       BIGINT          NOT NULL, -- in minor units
    currency     CHAR(3)         NOT NULL,
    reference    VARBINARY(1020) NULL,
    method       VARCHAR(32)     NOT NULL,
    recorded_by  BIGINT          NOT NULL,
    created_at   DATETIME(6)     NOT NULL,
    UNIQUE KEY one_reference (account_type, account_id, kind, reference),
    CHECK (amount > 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
