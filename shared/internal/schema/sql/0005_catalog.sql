-- The grocery catalog and its pickup orders. Prices are in the minor units of the city's currency,
-- times are in UTC, and times of day are minutes after the city's midnight.

-- +goose NO TRANSACTION
-- +goose Up

-- One row: the lock, version and revision of the list of cities.
CREATE TABLE IF NOT EXISTS catalog_city_list (
    id       TINYINT NOT NULL PRIMARY KEY,
    version  BIGINT  NOT NULL,
    revision BIGINT  NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT IGNORE INTO catalog_city_list (id, version, revision) VALUES (1, 1, 1);

-- A city's row is the lock for everything in that city. It outlives the city, so that the city's
-- keys can still be removed from Redis under that lock.
CREATE TABLE IF NOT EXISTS catalog_city (
    city_id         BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
    city_name       VARCHAR(100) NOT NULL,
    currency        CHAR(3)      NOT NULL,
    time_zone       VARCHAR(64)  NOT NULL,
    city_order      INT          NOT NULL,
    is_open         BOOLEAN      NOT NULL,
    is_deleted      BOOLEAN      NOT NULL DEFAULT FALSE,
    -- The versions that clients compare.
    conf_version    BIGINT       NOT NULL DEFAULT 1,
    pickup_version  BIGINT       NOT NULL DEFAULT 1,
    tile_version    BIGINT       NOT NULL DEFAULT 1,
    banner_version  BIGINT       NOT NULL DEFAULT 1,
    product_version BIGINT       NOT NULL DEFAULT 1,
    -- revision rises with every change. Each other revision column holds the value that it had
    -- when that thing last changed: here, the city's own fields and the set of product names.
    revision        BIGINT       NOT NULL DEFAULT 0,
    own_revision    BIGINT       NOT NULL DEFAULT 0,
    names_revision  BIGINT       NOT NULL DEFAULT 0,
    -- The versions cover every sale and banner boundary up to settled_at; this one is next.
    settled_at      DATETIME(6)  NOT NULL,
    next_boundary   DATETIME(6)  NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_config (
    city_id BIGINT        NOT NULL,
    name    VARCHAR(64)   NOT NULL,
    value   VARCHAR(2000) NOT NULL,
    PRIMARY KEY (city_id, name)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_slot (
    city_id      BIGINT   NOT NULL,
    begin_minute SMALLINT NOT NULL,
    end_minute   SMALLINT NOT NULL,
    capacity     INT      NULL,
    PRIMARY KEY (city_id, begin_minute)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_product (
    city_product_id   BIGINT          NOT NULL AUTO_INCREMENT PRIMARY KEY,
    city_id           BIGINT          NOT NULL,
    -- What an imported file calls the product, such as Shopify's handle; empty if nothing.
    handle            VARBINARY(1020) NOT NULL,
    city_product_name VARCHAR(255)    NOT NULL,
    product_status    TINYINT         NOT NULL,
    advise_price      BIGINT          NULL,
    categories        TEXT            NOT NULL, -- a JSON list
    description       MEDIUMTEXT      NOT NULL,
    icon              TEXT            NOT NULL,
    pic               MEDIUMTEXT      NOT NULL, -- a JSON list
    long_pic          TEXT            NOT NULL,
    revision          BIGINT          NOT NULL,
    KEY by_city (city_id, city_product_id),
    KEY by_status (city_id, product_status, city_product_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- An index of catalog_product.categories.
CREATE TABLE IF NOT EXISTS catalog_category (
    city_product_id BIGINT       NOT NULL,
    category        VARCHAR(255) NOT NULL,
    city_id         BIGINT       NOT NULL,
    PRIMARY KEY (city_product_id, category),
    KEY by_category (city_id, category, city_product_id),
    FOREIGN KEY (city_product_id) REFERENCES catalog_product (city_product_id) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_spec (
    spec_id         BIGINT          NOT NULL AUTO_INCREMENT PRIMARY KEY,
    city_product_id BIGINT          NOT NULL,
    spec_name       VARCHAR(255)    NOT NULL,
    -- The option values by which an imported file tells a product's specs apart.
    option_values   VARBINARY(3072) NOT NULL,
    sku             VARBINARY(1020) NOT NULL,
    real_price      BIGINT          NOT NULL,
    disable_price   BIGINT          NULL,
    avg_price       VARCHAR(100)    NOT NULL,
    unit            VARCHAR(100)    NOT NULL,
    num_range       VARCHAR(100)    NOT NULL,
    weight_range    VARCHAR(100)    NOT NULL,
    on_sale         BOOLEAN         NOT NULL,
    stock           BIGINT          NULL, -- NULL: not counted
    KEY by_product (city_product_id),
    FOREIGN KEY (city_product_id) REFERENCES catalog_product (city_product_id) ON DELETE CASCADE,
    CHECK (stock >= 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_sale (
    sale_id   BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    city_id   BIGINT      NOT NULL,
    spec_id   BIGINT      NOT NULL,
    price     BIGINT      NOT NULL,
    starts_at DATETIME(6) NOT NULL,
    ends_at   DATETIME(6) NOT NULL,
    KEY by_spec (spec_id, ends_at),
    KEY by_start (city_id, starts_at),
    KEY by_end (city_id, ends_at),
    FOREIGN KEY (spec_id) REFERENCES catalog_spec (spec_id) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_tile (
    tile_id         BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
    city_id         BIGINT       NOT NULL,
    tile_name       VARCHAR(100) NOT NULL,
    tile_type       TINYINT      NOT NULL,
    tile_order      INT          NOT NULL,
    tile_icon       TEXT         NOT NULL,
    tile_url        TEXT         NOT NULL,
    city_product_id BIGINT       NULL,
    revision        BIGINT       NOT NULL,
    -- Also rises when a listed product changes.
    list_revision   BIGINT       NOT NULL,
    KEY by_city (city_id),
    FOREIGN KEY (city_product_id) REFERENCES catalog_product (city_product_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_tile_product (
    tile_id            BIGINT NOT NULL,
    city_product_id    BIGINT NOT NULL,
    tile_product_order INT    NOT NULL,
    PRIMARY KEY (tile_id, city_product_id),
    KEY by_product (city_product_id),
    FOREIGN KEY (tile_id) REFERENCES catalog_tile (tile_id) ON DELETE CASCADE,
    FOREIGN KEY (city_product_id) REFERENCES catalog_product (city_product_id) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_banner (
    banner_id       BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    city_id         BIGINT      NOT NULL,
    image           TEXT        NOT NULL,
    url             TEXT        NOT NULL,
    city_product_id BIGINT      NULL,
    banner_order    INT         NOT NULL,
    starts_at       DATETIME(6) NULL,
    ends_at         DATETIME(6) NULL,
    revision        BIGINT      NOT NULL,
    KEY by_city (city_id),
    FOREIGN KEY (city_product_id) REFERENCES catalog_product (city_product_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- What has changed in MySQL and not yet in Redis. kind is 1 for a spec, 2 for a product, 3 for a
-- tile's list and 4 for the city's own keys. City 0 stands for the list of cities.
CREATE TABLE IF NOT EXISTS catalog_todo (
    city_id    BIGINT      NOT NULL,
    kind       TINYINT     NOT NULL,
    item_id    BIGINT      NOT NULL,
    created_at DATETIME(6) NOT NULL,
    PRIMARY KEY (city_id, kind, item_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- How far the comparison of a large city with Redis has come.
CREATE TABLE IF NOT EXISTS catalog_audit (
    city_id         BIGINT NOT NULL PRIMARY KEY,
    city_product_id BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS catalog_order (
    order_id     BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    city_id      BIGINT      NOT NULL,
    user_id      BIGINT      NOT NULL,
    state        VARCHAR(16) NOT NULL,
    total        BIGINT      NOT NULL,
    currency     CHAR(3)     NOT NULL,
    pickup_date  DATE        NOT NULL,
    begin_minute SMALLINT    NOT NULL,
    end_minute   SMALLINT    NOT NULL,
    pickup_code  CHAR(6)     NOT NULL,
    -- While unpaid, which of the buyer's three places it holds. The unique key is the limit.
    unpaid_place TINYINT     NULL,
    pay_by       DATETIME(6) NOT NULL,
    created_at   DATETIME(6) NOT NULL,
    paid_at      DATETIME(6) NULL,
    ended_at     DATETIME(6) NULL,
    UNIQUE KEY one_code (city_id, pickup_date, pickup_code),
    UNIQUE KEY three_unpaid (user_id, unpaid_place),
    KEY by_slot (city_id, pickup_date, begin_minute, state),
    KEY by_deadline (state, city_id, pay_by),
    KEY by_city (city_id, order_id),
    KEY by_user (user_id, order_id),
    KEY by_code (pickup_code)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A line as it was sold. It outlives its spec.
CREATE TABLE IF NOT EXISTS catalog_order_line (
    order_id          BIGINT          NOT NULL,
    line_number       SMALLINT        NOT NULL,
    spec_id           BIGINT          NOT NULL,
    city_product_id   BIGINT          NOT NULL,
    city_product_name VARCHAR(255)    NOT NULL,
    spec_name         VARCHAR(255)    NOT NULL,
    sku               VARBINARY(1020) NOT NULL,
    real_price        BIGINT          NOT NULL,
    quantity          INT             NOT NULL,
    -- Whether stock was counted then, and so must be given back.
    took_stock        BOOLEAN         NOT NULL,
    PRIMARY KEY (order_id, line_number),
    FOREIGN KEY (order_id) REFERENCES catalog_order (order_id) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
