SET foreign_key_checks = 0;
CREATE TABLE `OBO_TABLE_ORDER` (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `state` enum('searching','offered','accepted','started','finished','cancelled','no_driver') COLLATE utf8mb4_bin NOT NULL,
  `version` int NOT NULL DEFAULT '1',
  `mirrored` tinyint(1) NOT NULL DEFAULT '0',
  `passenger_id` bigint NOT NULL,
  `driver_id` bigint DEFAULT NULL,
  `driver_picked` tinyint(1) NOT NULL DEFAULT '0',
  `driver_leaving` tinyint(1) NOT NULL DEFAULT '0',
  `former_drivers` varchar(2200) CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL DEFAULT '[]',
  `pickup_lat` double NOT NULL,
  `pickup_lon` double NOT NULL,
  `pickup_address` varchar(255) COLLATE utf8mb4_bin NOT NULL DEFAULT '',
  `dropoff_lat` double NOT NULL,
  `dropoff_lon` double NOT NULL,
  `dropoff_address` varchar(255) COLLATE utf8mb4_bin NOT NULL DEFAULT '',
  `start_lat` double DEFAULT NULL,
  `start_lon` double DEFAULT NULL,
  `end_lat` double DEFAULT NULL,
  `end_lon` double DEFAULT NULL,
  `currency` char(3) COLLATE utf8mb4_bin NOT NULL,
  `tariff_base` bigint NOT NULL,
  `tariff_per_km` bigint NOT NULL,
  `tariff_per_minute` bigint NOT NULL,
  `tariff_minimum` bigint NOT NULL,
  `estimated_fare` bigint NOT NULL,
  `distance_m` bigint DEFAULT NULL,
  `fare` bigint DEFAULT NULL,
  `requested_at` datetime(3) NOT NULL,
  `search_ends_at` datetime(3) NOT NULL,
  `offered_at` datetime(3) DEFAULT NULL,
  `offer_ends_at` datetime(3) DEFAULT NULL,
  `accepted_at` datetime(3) DEFAULT NULL,
  `started_at` datetime(3) DEFAULT NULL,
  `ended_at` datetime(3) DEFAULT NULL,
  `cancelled_by` enum('passenger','driver','admin') COLLATE utf8mb4_bin DEFAULT NULL,
  `cancel_reason` varchar(255) COLLATE utf8mb4_bin NOT NULL DEFAULT '',
  `open_passenger_id` bigint GENERATED ALWAYS AS (if((`state` in (_utf8mb4'searching',_utf8mb4'offered',_utf8mb4'accepted',_utf8mb4'started')),`passenger_id`,NULL)) STORED,
  `open_driver_id` bigint GENERATED ALWAYS AS (if((`state` in (_utf8mb4'offered',_utf8mb4'accepted',_utf8mb4'started')),`driver_id`,NULL)) STORED,
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_open_ride_per_passenger` (`open_passenger_id`),
  UNIQUE KEY `one_open_ride_per_driver` (`open_driver_id`),
  KEY `by_state` (`state`),
  KEY `by_passenger` (`passenger_id`),
  KEY `by_driver` (`driver_id`),
  KEY `by_request_time` (`requested_at`),
  KEY `to_mirror` (`mirrored`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('1', 'finished', '4', '0', '3', '5', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', '40.75', '-73.99', '40.75', '-73.99', 'USD', '250', '150', '30', '500', '599', '0', '500', '2026-12-25 07:56:19.698', '2026-12-25 08:56:19.698', '2026-12-25 07:56:19.698', NULL, '2026-12-25 07:56:20.173', '2026-12-25 07:56:20.180', '2026-12-25 07:56:20.191', NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('2', 'offered', '1', '0', '4', '6', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 07:56:19.792', '2026-12-25 08:56:19.792', '2026-12-25 07:56:19.792', '2026-12-25 08:56:19.792', NULL, NULL, NULL, NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('3', 'searching', '1', '0', '1', NULL, '0', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 07:56:19.836', '2026-12-25 08:56:19.836', NULL, NULL, NULL, NULL, NULL, NULL, '');
CREATE TABLE `OBO_TABLE_USER` (
  `u_id` bigint NOT NULL AUTO_INCREMENT,
  `u_name` varchar(32) COLLATE utf8mb4_bin DEFAULT NULL,
  `name_key` varbinary(512) DEFAULT NULL,
  `password` varchar(255) COLLATE utf8mb4_bin NOT NULL,
  `phone` varchar(16) COLLATE utf8mb4_bin NOT NULL,
  `createtime` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `email` varchar(64) COLLATE utf8mb4_bin DEFAULT NULL,
  `id_card` varchar(18) COLLATE utf8mb4_bin DEFAULT NULL,
  `driver` enum('yes','no') COLLATE utf8mb4_bin NOT NULL DEFAULT 'no',
  `display_name` varchar(64) COLLATE utf8mb4_bin NOT NULL DEFAULT '',
  `vehicle` varchar(128) COLLATE utf8mb4_bin NOT NULL DEFAULT '',
  `driver_approved` tinyint(1) NOT NULL DEFAULT '0',
  `admin` tinyint(1) NOT NULL DEFAULT '0',
  `disabled` tinyint(1) NOT NULL DEFAULT '0',
  `deleted_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`u_id`),
  UNIQUE KEY `one_u_name` (`u_name`),
  UNIQUE KEY `one_name_key` (`name_key`),
  UNIQUE KEY `one_id_card` (`id_card`),
  KEY `admins` (`admin`,`disabled`)
) ENGINE=InnoDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('1', 'admin', X'61646D696E', '$argon2id$v=19$m=19456,t=2,p=1$hn4UOapT8pEciqmQrAFoLA$PfHWpQkNIppMsIanF0BNLZuf4AOci7Y+qoaemnsIWYw', '', '2026-12-25 07:56:18.839759', NULL, NULL, 'no', '', '', '0', '1', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('2', 'console-UFLSA6-1', X'636F6E736F6C652D75666C7361362D31', '!', '', '2026-12-25 07:56:18.884673', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('3', 'passenger-GZCTPF-1', X'70617373656E6765722D677A637470662D31', '!', '', '2026-12-25 07:56:18.896528', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('4', 'passenger-HPCVGZ-1', X'70617373656E6765722D68706376677A2D31', '!', '', '2026-12-25 07:56:18.906259', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('5', 'driver-E2JIYL-1', X'6472697665722D65326A69796C2D31', '!', '', '2026-12-25 07:56:18.917468', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('6', 'driver-3B3B5L-1', X'6472697665722D33623362356C2D31', '!', '', '2026-12-25 07:56:18.924019', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('7', 'console-7RQUUP-1', X'636F6E736F6C652D3772717575702D31', '!', '', '2026-12-25 07:56:18.932105', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('8', 'console-2ZAWBD-1', X'636F6E736F6C652D327A617762642D31', '!', '', '2026-12-25 07:56:18.934790', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
CREATE TABLE `auth_key` (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `digest` varbinary(64) NOT NULL,
  `name` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `scopes` varchar(255) COLLATE utf8mb4_bin NOT NULL,
  `created_by` bigint NOT NULL,
  `created_at` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`id`),
  UNIQUE KEY `one_digest` (`digest`),
  KEY `by_creator` (`created_by`)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('1', X'61653436636562373231383630663366643439653030636335353032666661363234336338353235316533656235616166356437646634346666343130613839', 'local stack', 'catalog,orders,admin', '1', '2026-12-25 07:56:18.867012');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('2', X'35356438383861336335643866663161303264373666316539636239653734316134386132633066356137316566643030373862353239303739396334363364', 'shop', 'catalog', '1', '2026-12-25 07:56:19.638894');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('3', X'35653133386632376465346361323464383233393434303037396462316438343666353832353935613635653065353563646665616432616662343366346234', 'till', 'orders', '1', '2026-12-25 07:56:19.645027');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('4', X'35376463623864646663333266613662386639393236333335303536643864623436373664663236366437333432376461373530336438363866356137313662', 'spare', 'orders', '1', '2026-12-25 07:56:19.657733');
CREATE TABLE `auth_session` (
  `user_id` bigint NOT NULL,
  `role` enum('passenger','driver','console') COLLATE utf8mb4_bin NOT NULL,
  `session_id` varbinary(64) NOT NULL,
  `created_at` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`user_id`,`role`,`session_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'passenger', X'30656263343737353366396532356430316439353466633937326630626665643231316565393835323466386364383332633062643362343136623239306263', '2026-12-25 07:56:19.606523');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'console', X'35636636663763346632363439336234316563336337366338633637373731353361376362323835343832313936336432383035336137353834656535366339', '2026-12-25 07:56:19.314664');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('2', 'console', X'34346566663033323536366432656264656562643332643361663630653937626631653639346430626330353762633866306130353838363233346661336365', '2026-12-25 07:56:18.885528');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('3', 'passenger', X'61656366366363666136646138393632333834303337396265313537613066383062383063306535336338356664633339623430303637303336656161343761', '2026-12-25 07:56:18.896966');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('4', 'passenger', X'35386135313133633633616631616231386630323332373062353464346234646231636264386163373830366633353231666565306431373535303866633561', '2026-12-25 07:56:18.910920');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('5', 'driver', X'63316562616133613431366133653939333137386436373439323234376339373861333838316333363832346164393139356134393866303964663637623138', '2026-12-25 07:56:18.917889');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('6', 'driver', X'64386131656265303833363437613263333439613663313762663435646233643336636666386139653361346130646462336362613439313230326432336339', '2026-12-25 07:56:18.924683');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('7', 'console', X'37386265363766613564336365353738336461626537313331393265393936646239373936316361623462343566383263326434303261336534343861646139', '2026-12-25 07:56:18.932528');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('8', 'console', X'32396237366636373466383136343630386231386537323362333962646561383931393431363938383162613439373439393931633932326466333330363166', '2026-12-25 07:56:18.935161');
CREATE TABLE `catalog_audit` (
  `city_id` bigint NOT NULL,
  `city_product_id` bigint NOT NULL,
  PRIMARY KEY (`city_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `catalog_banner` (
  `banner_id` bigint NOT NULL AUTO_INCREMENT,
  `city_id` bigint NOT NULL,
  `image` text COLLATE utf8mb4_bin NOT NULL,
  `url` text COLLATE utf8mb4_bin NOT NULL,
  `city_product_id` bigint DEFAULT NULL,
  `banner_order` int NOT NULL,
  `starts_at` datetime(6) DEFAULT NULL,
  `ends_at` datetime(6) DEFAULT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`banner_id`),
  KEY `by_city` (`city_id`),
  KEY `city_product_id` (`city_product_id`),
  CONSTRAINT `catalog_banner_ibfk_1` FOREIGN KEY (`city_product_id`) REFERENCES `catalog_product` (`city_product_id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_banner (`banner_id`, `city_id`, `image`, `url`, `city_product_id`, `banner_order`, `starts_at`, `ends_at`, `revision`) VALUES ('1', '1', 'https://example.com/fruit.png', '', NULL, '1', NULL, NULL, '1798185380057094');
CREATE TABLE `catalog_category` (
  `city_product_id` bigint NOT NULL,
  `category` varchar(255) COLLATE utf8mb4_bin NOT NULL,
  `city_id` bigint NOT NULL,
  PRIMARY KEY (`city_product_id`,`category`),
  KEY `by_category` (`city_id`,`category`,`city_product_id`),
  CONSTRAINT `catalog_category_ibfk_1` FOREIGN KEY (`city_product_id`) REFERENCES `catalog_product` (`city_product_id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `catalog_city` (
  `city_id` bigint NOT NULL AUTO_INCREMENT,
  `city_name` varchar(100) COLLATE utf8mb4_bin NOT NULL,
  `currency` char(3) COLLATE utf8mb4_bin NOT NULL,
  `time_zone` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `city_order` int NOT NULL,
  `is_open` tinyint(1) NOT NULL,
  `is_deleted` tinyint(1) NOT NULL DEFAULT '0',
  `conf_version` bigint NOT NULL DEFAULT '1',
  `pickup_version` bigint NOT NULL DEFAULT '1',
  `tile_version` bigint NOT NULL DEFAULT '1',
  `banner_version` bigint NOT NULL DEFAULT '1',
  `product_version` bigint NOT NULL DEFAULT '1',
  `revision` bigint NOT NULL DEFAULT '0',
  `own_revision` bigint NOT NULL DEFAULT '0',
  `names_revision` bigint NOT NULL DEFAULT '0',
  `settled_at` datetime(6) NOT NULL,
  `next_boundary` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`city_id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_city (`city_id`, `city_name`, `currency`, `time_zone`, `city_order`, `is_open`, `is_deleted`, `conf_version`, `pickup_version`, `tile_version`, `banner_version`, `product_version`, `revision`, `own_revision`, `names_revision`, `settled_at`, `next_boundary`) VALUES ('1', '上海', 'CNY', 'Asia/Shanghai', '1', '1', '0', '1', '2', '3', '2', '4', '1798185380215729', '1798185379893420', '1798185379991841', '2026-12-25 07:56:20.215729', '2026-12-27 00:00:00.000000');
CREATE TABLE `catalog_city_list` (
  `id` tinyint NOT NULL,
  `version` bigint NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_city_list (`id`, `version`, `revision`) VALUES ('1', '2', '1798185379893420');
CREATE TABLE `catalog_config` (
  `city_id` bigint NOT NULL,
  `name` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `value` varchar(2000) COLLATE utf8mb4_bin NOT NULL,
  PRIMARY KEY (`city_id`,`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `catalog_order` (
  `order_id` bigint NOT NULL AUTO_INCREMENT,
  `city_id` bigint NOT NULL,
  `user_id` bigint NOT NULL,
  `state` varchar(16) COLLATE utf8mb4_bin NOT NULL,
  `total` bigint NOT NULL,
  `currency` char(3) COLLATE utf8mb4_bin NOT NULL,
  `pickup_date` date NOT NULL,
  `begin_minute` smallint NOT NULL,
  `end_minute` smallint NOT NULL,
  `pickup_code` char(6) COLLATE utf8mb4_bin NOT NULL,
  `unpaid_place` tinyint DEFAULT NULL,
  `pay_by` datetime(6) NOT NULL,
  `created_at` datetime(6) NOT NULL,
  `paid_at` datetime(6) DEFAULT NULL,
  `ended_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`order_id`),
  UNIQUE KEY `one_code` (`city_id`,`pickup_date`,`pickup_code`),
  UNIQUE KEY `three_unpaid` (`user_id`,`unpaid_place`),
  KEY `by_slot` (`city_id`,`pickup_date`,`begin_minute`,`state`),
  KEY `by_deadline` (`state`,`city_id`,`pay_by`),
  KEY `by_city` (`city_id`,`order_id`),
  KEY `by_user` (`user_id`,`order_id`),
  KEY `by_code` (`pickup_code`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('1', '1', '3', 'paid', '672', 'CNY', '2026-12-27', '480', '600', '410780', NULL, '2026-12-25 08:11:20.079560', '2026-12-25 07:56:20.079560', '2026-12-25 07:56:20.213375', NULL);
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('3', '1', '3', 'unpaid', '672', 'CNY', '2026-12-27', '480', '600', '521744', '2', '2026-12-25 08:11:20.091476', '2026-12-25 07:56:20.091476', NULL, NULL);
CREATE TABLE `catalog_order_line` (
  `order_id` bigint NOT NULL,
  `line_number` smallint NOT NULL,
  `spec_id` bigint NOT NULL,
  `city_product_id` bigint NOT NULL,
  `city_product_name` varchar(255) COLLATE utf8mb4_bin NOT NULL,
  `spec_name` varchar(255) COLLATE utf8mb4_bin NOT NULL,
  `sku` varbinary(1020) NOT NULL,
  `real_price` bigint NOT NULL,
  `quantity` int NOT NULL,
  `took_stock` tinyint(1) NOT NULL,
  PRIMARY KEY (`order_id`,`line_number`),
  CONSTRAINT `catalog_order_line_ibfk_1` FOREIGN KEY (`order_id`) REFERENCES `catalog_order` (`order_id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_order_line (`order_id`, `line_number`, `spec_id`, `city_product_id`, `city_product_name`, `spec_name`, `sku`, `real_price`, `quantity`, `took_stock`) VALUES ('1', '1', '2', '1', 'Apples 30', '小份', X'', '672', '1', '0');
INSERT INTO catalog_order_line (`order_id`, `line_number`, `spec_id`, `city_product_id`, `city_product_name`, `spec_name`, `sku`, `real_price`, `quantity`, `took_stock`) VALUES ('3', '1', '2', '1', 'Apples 30', '小份', X'', '672', '1', '0');
CREATE TABLE `catalog_product` (
  `city_product_id` bigint NOT NULL AUTO_INCREMENT,
  `city_id` bigint NOT NULL,
  `handle` varbinary(1020) NOT NULL,
  `city_product_name` varchar(255) COLLATE utf8mb4_bin NOT NULL,
  `product_status` tinyint NOT NULL,
  `advise_price` bigint DEFAULT NULL,
  `categories` text COLLATE utf8mb4_bin NOT NULL,
  `description` mediumtext COLLATE utf8mb4_bin NOT NULL,
  `icon` text COLLATE utf8mb4_bin NOT NULL,
  `pic` mediumtext COLLATE utf8mb4_bin NOT NULL,
  `long_pic` text COLLATE utf8mb4_bin NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`city_product_id`),
  KEY `by_city` (`city_id`,`city_product_id`),
  KEY `by_status` (`city_id`,`product_status`,`city_product_id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_product (`city_product_id`, `city_id`, `handle`, `city_product_name`, `product_status`, `advise_price`, `categories`, `description`, `icon`, `pic`, `long_pic`, `revision`) VALUES ('1', '1', X'', 'Apples 30', '1', NULL, '[]', '', '', '[]', '', '1798185380030117');
CREATE TABLE `catalog_sale` (
  `sale_id` bigint NOT NULL AUTO_INCREMENT,
  `city_id` bigint NOT NULL,
  `spec_id` bigint NOT NULL,
  `price` bigint NOT NULL,
  `starts_at` datetime(6) NOT NULL,
  `ends_at` datetime(6) NOT NULL,
  PRIMARY KEY (`sale_id`),
  KEY `by_spec` (`spec_id`,`ends_at`),
  KEY `by_start` (`city_id`,`starts_at`),
  KEY `by_end` (`city_id`,`ends_at`),
  CONSTRAINT `catalog_sale_ibfk_1` FOREIGN KEY (`spec_id`) REFERENCES `catalog_spec` (`spec_id`) ON DELETE CASCADE
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_sale (`sale_id`, `city_id`, `spec_id`, `price`, `starts_at`, `ends_at`) VALUES ('1', '1', '2', '50', '2026-12-27 00:00:00.000000', '2026-12-27 12:00:00.000000');
CREATE TABLE `catalog_slot` (
  `city_id` bigint NOT NULL,
  `begin_minute` smallint NOT NULL,
  `end_minute` smallint NOT NULL,
  `capacity` int DEFAULT NULL,
  PRIMARY KEY (`city_id`,`begin_minute`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_slot (`city_id`, `begin_minute`, `end_minute`, `capacity`) VALUES ('1', '480', '600', NULL);
CREATE TABLE `catalog_spec` (
  `spec_id` bigint NOT NULL AUTO_INCREMENT,
  `city_product_id` bigint NOT NULL,
  `spec_name` varchar(255) COLLATE utf8mb4_bin NOT NULL,
  `option_values` varbinary(3072) NOT NULL,
  `sku` varbinary(1020) NOT NULL,
  `real_price` bigint NOT NULL,
  `disable_price` bigint DEFAULT NULL,
  `avg_price` varchar(100) COLLATE utf8mb4_bin NOT NULL,
  `unit` varchar(100) COLLATE utf8mb4_bin NOT NULL,
  `num_range` varchar(100) COLLATE utf8mb4_bin NOT NULL,
  `weight_range` varchar(100) COLLATE utf8mb4_bin NOT NULL,
  `on_sale` tinyint(1) NOT NULL,
  `stock` bigint DEFAULT NULL,
  PRIMARY KEY (`spec_id`),
  KEY `by_product` (`city_product_id`),
  CONSTRAINT `catalog_spec_ibfk_1` FOREIGN KEY (`city_product_id`) REFERENCES `catalog_product` (`city_product_id`) ON DELETE CASCADE,
  CONSTRAINT `catalog_spec_chk_1` CHECK ((`stock` >= 0))
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_spec (`spec_id`, `city_product_id`, `spec_name`, `option_values`, `sku`, `real_price`, `disable_price`, `avg_price`, `unit`, `num_range`, `weight_range`, `on_sale`, `stock`) VALUES ('1', '1', '', X'', X'', '300', NULL, '', '', '', '', '1', '1000');
INSERT INTO catalog_spec (`spec_id`, `city_product_id`, `spec_name`, `option_values`, `sku`, `real_price`, `disable_price`, `avg_price`, `unit`, `num_range`, `weight_range`, `on_sale`, `stock`) VALUES ('2', '1', '小份', X'', X'', '672', NULL, '', '', '', '', '1', NULL);
CREATE TABLE `catalog_tile` (
  `tile_id` bigint NOT NULL AUTO_INCREMENT,
  `city_id` bigint NOT NULL,
  `tile_name` varchar(100) COLLATE utf8mb4_bin NOT NULL,
  `tile_type` tinyint NOT NULL,
  `tile_order` int NOT NULL,
  `tile_icon` text COLLATE utf8mb4_bin NOT NULL,
  `tile_url` text COLLATE utf8mb4_bin NOT NULL,
  `city_product_id` bigint DEFAULT NULL,
  `revision` bigint NOT NULL,
  `list_revision` bigint NOT NULL,
  PRIMARY KEY (`tile_id`),
  KEY `by_city` (`city_id`),
  KEY `city_product_id` (`city_product_id`),
  CONSTRAINT `catalog_tile_ibfk_1` FOREIGN KEY (`city_product_id`) REFERENCES `catalog_product` (`city_product_id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_tile (`tile_id`, `city_id`, `tile_name`, `tile_type`, `tile_order`, `tile_icon`, `tile_url`, `city_product_id`, `revision`, `list_revision`) VALUES ('1', '1', 'Fruit', '2', '1', '', '', NULL, '1798185380215729', '1798185380215729');
CREATE TABLE `catalog_tile_product` (
  `tile_id` bigint NOT NULL,
  `city_product_id` bigint NOT NULL,
  `tile_product_order` int NOT NULL,
  PRIMARY KEY (`tile_id`,`city_product_id`),
  KEY `by_product` (`city_product_id`),
  CONSTRAINT `catalog_tile_product_ibfk_1` FOREIGN KEY (`tile_id`) REFERENCES `catalog_tile` (`tile_id`) ON DELETE CASCADE,
  CONSTRAINT `catalog_tile_product_ibfk_2` FOREIGN KEY (`city_product_id`) REFERENCES `catalog_product` (`city_product_id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_tile_product (`tile_id`, `city_product_id`, `tile_product_order`) VALUES ('1', '1', '1');
CREATE TABLE `catalog_todo` (
  `city_id` bigint NOT NULL,
  `kind` tinyint NOT NULL,
  `item_id` bigint NOT NULL,
  `created_at` datetime(6) NOT NULL,
  PRIMARY KEY (`city_id`,`kind`,`item_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `dispatch_area` (
  `name` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `center_lat` double NOT NULL,
  `center_lon` double NOT NULL,
  `radius_m` double NOT NULL,
  `currency` char(3) COLLATE utf8mb4_bin NOT NULL,
  `tariff_base` bigint NOT NULL,
  `tariff_per_km` bigint NOT NULL,
  `tariff_per_minute` bigint NOT NULL,
  `tariff_minimum` bigint NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO dispatch_area (`name`, `center_lat`, `center_lon`, `radius_m`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`) VALUES ('town', '40.75', '-73.99', '9000', 'USD', '200', '100', '20', '500');
CREATE TABLE `dispatch_rating` (
  `ride_id` bigint NOT NULL,
  `rated_role` enum('passenger','driver') COLLATE utf8mb4_bin NOT NULL,
  `stars` tinyint NOT NULL,
  `comment` varchar(1000) COLLATE utf8mb4_bin NOT NULL,
  `rated_at` datetime(3) NOT NULL,
  PRIMARY KEY (`ride_id`,`rated_role`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO dispatch_rating (`ride_id`, `rated_role`, `stars`, `comment`, `rated_at`) VALUES ('1', 'driver', '4', '很好 👍', '2026-12-25 07:56:20.203');
CREATE TABLE `dispatch_reputation` (
  `user_id` bigint NOT NULL,
  `role` enum('passenger','driver') COLLATE utf8mb4_bin NOT NULL,
  `stars` bigint NOT NULL,
  `ratings` bigint NOT NULL,
  PRIMARY KEY (`user_id`,`role`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO dispatch_reputation (`user_id`, `role`, `stars`, `ratings`) VALUES ('5', 'driver', '4', '1');
CREATE TABLE `kerb_idempotency` (
  `key_digest` binary(32) NOT NULL,
  `body_digest` binary(32) NOT NULL,
  `result` mediumblob,
  `expires_at` datetime(6) NOT NULL,
  PRIMARY KEY (`key_digest`),
  KEY `by_expiry` (`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `kerb_lease` (
  `name` varbinary(128) NOT NULL,
  `holder` bigint NOT NULL,
  `expires_at` datetime(6) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `kerb_schema_lock` (
  `lock_id` bigint NOT NULL,
  `locked` tinyint(1) NOT NULL DEFAULT '0',
  `locked_at` datetime(6) DEFAULT NULL,
  `locked_by` text,
  `lease_expires_at` datetime(6) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`lock_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
INSERT INTO kerb_schema_lock (`lock_id`, `locked`, `locked_at`, `locked_by`, `lease_expires_at`, `updated_at`) VALUES ('4097083626', '0', NULL, NULL, NULL, '2026-12-25 07:56:18.334527');
CREATE TABLE `kerb_schema_version` (
  `id` bigint unsigned NOT NULL AUTO_INCREMENT,
  `version_id` bigint NOT NULL,
  `is_applied` tinyint(1) NOT NULL,
  `tstamp` datetime DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb3;
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('1', '0', '1', '2026-12-25 07:56:17');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('2', '1', '1', '2026-12-25 07:56:17');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('3', '2', '1', '2026-12-25 07:56:17');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('4', '3', '1', '2026-12-25 07:56:18');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('5', '4', '1', '2026-12-25 07:56:18');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('6', '5', '1', '2026-12-25 07:56:18');
CREATE TABLE `mq_app_key` (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `app_row_id` bigint NOT NULL,
  `name` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `digest` binary(64) NOT NULL COMMENT 'SHA-256 of the key, in hex',
  `hint` char(4) COLLATE utf8mb4_bin NOT NULL COMMENT 'the last characters of the key',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  PRIMARY KEY (`id`),
  UNIQUE KEY `by_digest` (`digest`),
  KEY `by_app` (`app_row_id`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('1', '2', '', X'62393361363265623634356538396230336561613365623564663263303036366334306634346266376264316137613334623736323366353962336366346436', 'N6XB', '2026-12-25 07:56:20.106033', '7');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('2', '3', '', X'37306537643733373133646665643763383863366666343563616235626133346533623762613261633262373037636232396565313066393335663432396239', 'HCV6', '2026-12-25 07:56:20.115465', '8');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('3', '2', '', X'63363839353239633833666533616135303134666662323964353764323739623530613366623436613063623439343432663738656163303938346630353637', '4MOE', '2026-12-25 07:56:20.121730', '7');
CREATE TABLE `mq_consumer_topic_relation` (
  `subscription_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL COMMENT 'the app that owns the topic',
  `topic_id` bigint NOT NULL,
  `topic_name` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `consumer_row_id` bigint NOT NULL,
  `consumer_id` varchar(64) COLLATE utf8mb4_bin NOT NULL COMMENT 'the app that consumes',
  `name` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `state` enum('pending','approved','rejected') COLLATE utf8mb4_bin NOT NULL,
  `mode` enum('push','webhook','pull') COLLATE utf8mb4_bin NOT NULL,
  `url` varchar(2048) COLLATE utf8mb4_bin NOT NULL,
  `ack_timeout_seconds` int NOT NULL,
  `max_redeliveries` tinyint NOT NULL,
  `retry_delays` varbinary(64) NOT NULL COMMENT 'JSON: seconds',
  `max_concurrency` smallint NOT NULL,
  `attribute_filter` varbinary(4096) NOT NULL COMMENT 'query-encoded',
  `paused` tinyint(1) NOT NULL DEFAULT '0',
  `gone` tinyint(1) NOT NULL DEFAULT '0' COMMENT 'paused by a 410',
  `receipt_key` binary(32) NOT NULL,
  `secret` varbinary(64) NOT NULL,
  `old_secret` varbinary(64) NOT NULL DEFAULT '',
  `old_secret_end_time` datetime(6) DEFAULT NULL,
  `breaker_streak` varbinary(128) NOT NULL DEFAULT '[]' COMMENT 'JSON: message ids',
  `breaker_seconds` int NOT NULL DEFAULT '0' COMMENT 'from breaker_time to the next probe; 0: not tripped',
  `breaker_time` datetime(6) DEFAULT NULL,
  `retry_after_time` datetime(6) DEFAULT NULL,
  `swept` tinyint(1) NOT NULL DEFAULT '0' COMMENT 'deleted, and its results are gone for good',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  `live_name` varchar(64) COLLATE utf8mb4_bin GENERATED ALWAYS AS (if((`status` = _utf8mb4'A'),`name`,NULL)) STORED,
  PRIMARY KEY (`subscription_id`),
  UNIQUE KEY `by_name` (`consumer_id`,`live_name`),
  KEY `by_topic` (`topic_id`,`status`),
  KEY `by_status` (`status`,`swept`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', 'news', '2', 'shop', 'reader', 'approved', 'pull', '', '3600', '3', X'5B302C302C305D', '16', X'', '0', '0', X'7F33F5C0011E67B6A9E86960D46A4A931A6C93EE12D5293A2F60BB7C9DAF1549', X'77687365635F4469705749566E55526F444C523869726F6946654B79386135725A6B53623956657076437A2B6D5A72314D3D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 07:56:20.141178', '0', '2026-12-25 07:56:20.141178', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', 'news', '2', 'shop', 'hook', 'approved', 'webhook', 'http://127.0.0.1:1/', '30', '3', X'5B36302C3930302C31303830305D', '16', X'', '1', '0', X'F874CC2BB98BEE14A5A20E9A228A793523C7FC1713F6C78E98ABE7FC62BD2D58', X'77687365635F326E555136686832694F5451673159526D524E3736377253476C4C3878374470486244353941304E4A75633D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 07:56:20.146352', '0', '2026-12-25 07:56:20.146352', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'shop', '4', 'news', '3', 'rival', 'reader', 'pending', 'pull', '', '30', '3', X'5B302C302C305D', '16', X'', '0', '0', X'D1AF46BB4F04FF35B7761604287FC5C772DBA60552D9458A145765B7D7C7186E', X'77687365635F6A582B666D42782B66476E574244694961496F67772B5A7656582B713568384B347859336C575475546D673D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 07:56:20.148080', '0', '2026-12-25 07:56:20.148080', '0', 'A');
CREATE TABLE `mq_dedup` (
  `topic_id` bigint NOT NULL,
  `dedup_id` varbinary(255) NOT NULL,
  `message_id` bigint NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`topic_id`,`dedup_id`),
  KEY `by_age` (`create_time`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_dedup (`topic_id`, `dedup_id`, `message_id`, `create_time`) VALUES ('4', X'64', '2', '2026-12-25 07:56:20.240742');
CREATE TABLE `mq_message_catalog_2` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL DEFAULT '' COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL DEFAULT '',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224B48455658533633354537374B555037364C5551565555494937222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A31392E38393334325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2263697479225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A312C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:19.901378', '0', '2026-12-25 07:56:19.901378', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224855473646524F5046465344435635414C45334855374A464456222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A31392E3937363536385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B227069636B7570225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:19.983378', '0', '2026-12-25 07:56:19.983378', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22514A4E56564A434E5836364A5148424A4F5037464F5134444B4B222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A31392E3939313834315A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A327D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:20.003098', '0', '2026-12-25 07:56:20.003098', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A225637445450554645433256374F4E4C4257343748573447423736222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3031383438375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A337D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:20.021675', '0', '2026-12-25 07:56:20.021675', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A225255464F37465059514733524D594B5A5642494B453550495642222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3033303131375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A347D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:20.036111', '0', '2026-12-25 07:56:20.036111', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2252473549565A4E504D5552515754525A515346464C353650524B222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3034353437355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A312C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:20.047941', '0', '2026-12-25 07:56:20.047941', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('7', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224642324D41464659364E3548554334364951564B475A54514A43222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3035373039345A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A62616E6E6572225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:20.065625', '0', '2026-12-25 07:56:20.065625', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('8', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22594C56485A344F4A363633534F34523454464A33333236533332222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3231353732395A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A332C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:56:20.225493', '0', '2026-12-25 07:56:20.225493', '0', 'A');
CREATE TABLE `mq_message_consume_result` (
  `subscription_id` bigint NOT NULL,
  `message_id` bigint NOT NULL,
  `consumer_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `consume_status` enum('N','Y') COLLATE utf8mb4_bin NOT NULL DEFAULT 'N',
  `consume_count` tinyint NOT NULL DEFAULT '0' COMMENT 'sends since publishing or the last replay',
  `phase` enum('last_send','queued','blocked','acked','dead','discarded') COLLATE utf8mb4_bin NOT NULL DEFAULT 'queued',
  `due_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) COMMENT '9999-12-31: never',
  `send_serial` int NOT NULL DEFAULT '0' COMMENT 'sends in all',
  `send_time` datetime(6) NOT NULL DEFAULT '9999-12-31 00:00:00.000000',
  `fault` enum('none','ack_timeout','nacked','send_failed','endpoint_down') COLLATE utf8mb4_bin NOT NULL DEFAULT 'none' COMMENT 'why the newest send has not finished the result',
  `ordering_key` varbinary(255) NOT NULL DEFAULT '',
  `wire_size` int NOT NULL COMMENT 'bytes that the message adds to a reply',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`subscription_id`,`message_id`),
  KEY `by_due` (`subscription_id`,`phase`,`due_time`,`message_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '1', 'shop', 'Y', '1', 'acked', '9999-12-31 00:00:00.000000', '1', '2026-12-25 07:56:20.162823', 'none', X'', '1823', '2026-12-25 07:56:20.159444', '0', '2026-12-25 07:56:20.235884', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '2', 'shop', 'N', '0', 'queued', '2026-12-25 07:56:20.238652', '0', '9999-12-31 00:00:00.000000', 'none', X'6B', '1868', '2026-12-25 07:56:20.238652', '0', '2026-12-25 07:56:20.238652', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '1', 'shop', 'N', '0', 'queued', '2026-12-25 07:56:20.159444', '0', '9999-12-31 00:00:00.000000', 'none', X'', '1823', '2026-12-25 07:56:20.159444', '0', '2026-12-25 07:56:20.159444', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '2', 'shop', 'N', '0', 'queued', '2026-12-25 07:56:20.238652', '0', '9999-12-31 00:00:00.000000', 'none', X'6B', '1868', '2026-12-25 07:56:20.238652', '0', '2026-12-25 07:56:20.238652', '0', 'A');
CREATE TABLE `mq_message_news_4` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL DEFAULT '' COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL DEFAULT '',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', X'48656C6C6F', X'6170706C69636174696F6E2F6A736F6E', X'', X'', '2026-12-25 07:56:20.150954', '0', '2026-12-25 07:56:20.150954', '0', 'A');
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', X'00FFFE', X'6170706C69636174696F6E2F6F637465742D73747265616D', X'6B696E643D6279746573', X'6B', '2026-12-25 07:56:20.238492', '0', '2026-12-25 07:56:20.238492', '0', 'A');
CREATE TABLE `mq_message_orders_3` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL DEFAULT '' COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL DEFAULT '',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A224C36414337593751445A584A574C35455133534F365343505A45222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E30373935365A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A332C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430383A31313A32302E30373935365A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'31', '2026-12-25 07:56:20.083728', '0', '2026-12-25 07:56:20.083728', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A2249424536354842414247475854334E423450345759354A375A4F222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355430373A35363A32302E3039313437365A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A332C22636974795F6964223A312C22757365725F6964223A332C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430383A31313A32302E3039313437365A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'33', '2026-12-25 07:56:20.093475', '0', '2026-12-25 07:56:20.093475', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A224A35414759585143364F4142335558344451443457324B4B3257222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3231333337355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A332C227374617465223A2270616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430383A31313A32302E30373935365A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E70616964', X'31', '2026-12-25 07:56:20.214264', '0', '2026-12-25 07:56:20.214264', '0', 'A');
CREATE TABLE `mq_message_rides_1` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL DEFAULT '' COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL DEFAULT '',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A224F44355653564D4D554243584559504E58574E36465449564537222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A31392E3639385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A332C226472697665725F6964223A352C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A35363A31392E3639385A222C226F666665725F657870697265735F6174223A22323032362D31322D32355430383A35363A31392E3639385A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'31', '2026-12-25 07:56:19.712732', '0', '2026-12-25 07:56:19.712732', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22544A4D334B4E55464F4A57344B5149454D325250524155494E47222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2232222C2274696D65223A22323032362D31322D32355430373A35363A31392E3739325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2232222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A342C226472697665725F6964223A362C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A35363A31392E3739325A222C226F666665725F657870697265735F6174223A22323032362D31322D32355430383A35363A31392E3739325A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'32', '2026-12-25 07:56:19.805618', '0', '2026-12-25 07:56:19.805618', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A224D33354E4C424B4A4F50545751554258514343475A474C524E4F222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E736561726368696E67222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355430373A35363A31392E3833365A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2233222C227374617465223A22736561726368696E67222C2270617373656E6765725F6964223A312C226472697665725F6964223A6E756C6C2C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A35363A31392E3833365A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E736561726368696E67', X'33', '2026-12-25 07:56:19.840675', '0', '2026-12-25 07:56:19.840675', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A224434484C534A36444254444C555235343554464132334E525658222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6163636570746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3137335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226163636570746564222C2270617373656E6765725F6964223A332C226472697665725F6964223A352C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A35363A31392E3639385A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430373A35363A32302E3137335A222C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A327D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6163636570746564', X'31', '2026-12-25 07:56:20.173680', '0', '2026-12-25 07:56:20.173680', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A2245494D3448525146414B3248434E445545344650594955453655222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E73746172746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E31385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2273746172746564222C2270617373656E6765725F6964223A332C226472697665725F6964223A352C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A35363A31392E3639385A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430373A35363A32302E3137335A222C22737461727465645F6174223A22323032362D31322D32355430373A35363A32302E31385A222C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A337D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E73746172746564', X'31', '2026-12-25 07:56:20.181967', '0', '2026-12-25 07:56:20.181967', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A2254584D34543337344D4435544A4C59494D555337455457365148222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E66696E6973686564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A35363A32302E3139315A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2266696E6973686564222C2270617373656E6765725F6964223A332C226472697665725F6964223A352C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A22352E3030222C2264697374616E63655F6D223A302C226475726174696F6E5F7365636F6E6473223A312C227265717565737465645F6174223A22323032362D31322D32355430373A35363A31392E3639385A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430373A35363A32302E3137335A222C22737461727465645F6174223A22323032362D31322D32355430373A35363A32302E31385A222C22656E6465645F6174223A22323032362D31322D32355430373A35363A32302E3139315A222C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A347D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E66696E6973686564', X'31', '2026-12-25 07:56:20.192664', '0', '2026-12-25 07:56:20.192664', '0', 'A');
CREATE TABLE `mq_ordering_line` (
  `subscription_id` bigint NOT NULL,
  `ordering_key` varbinary(255) NOT NULL,
  `place` bigint NOT NULL COMMENT 'the message id; 0 once its turn has begun',
  `message_id` bigint NOT NULL,
  PRIMARY KEY (`subscription_id`,`ordering_key`,`place`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_ordering_line (`subscription_id`, `ordering_key`, `place`, `message_id`) VALUES ('1', X'6B', '2', '2');
INSERT INTO mq_ordering_line (`subscription_id`, `ordering_key`, `place`, `message_id`) VALUES ('2', X'6B', '2', '2');
CREATE TABLE `mq_registed_app` (
  `id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `state` enum('pending','approved','rejected') COLLATE utf8mb4_bin NOT NULL DEFAULT 'pending',
  `owner_id` bigint NOT NULL DEFAULT '0' COMMENT '0: the admins',
  `owner_active` tinyint(1) NOT NULL DEFAULT '1',
  `revision` bigint NOT NULL DEFAULT '0' COMMENT 'changes with who receives what the app publishes',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  `live_name` varchar(64) COLLATE utf8mb4_bin GENERATED ALWAYS AS (if((`status` = _utf8mb4'A'),`app_id`,NULL)) STORED,
  PRIMARY KEY (`id`),
  UNIQUE KEY `by_name` (`live_name`),
  KEY `by_owner` (`owner_id`,`live_name`)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'approved', '0', '1', '0', '2026-12-25 07:56:17.916027', '0', '2026-12-25 07:56:17.916027', '0', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', 'approved', '7', '1', '1249713396357520201', '2026-12-25 07:56:20.100230', '7', '2026-12-25 07:56:20.101805', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'rival', 'approved', '8', '1', '8847343918258565328', '2026-12-25 07:56:20.112748', '8', '2026-12-25 07:56:20.113807', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'applicant', 'pending', '7', '1', '8235025233904531534', '2026-12-25 07:56:20.123626', '7', '2026-12-25 07:56:20.123626', '7', 'A');
CREATE TABLE `mq_send_log` (
  `subscription_id` bigint NOT NULL,
  `message_id` bigint NOT NULL,
  `send_serial` int NOT NULL,
  `send_time` datetime(6) NOT NULL,
  `http_status` smallint NOT NULL COMMENT '0: no reply',
  `duration_ms` int NOT NULL,
  `excerpt` varbinary(256) NOT NULL,
  `error` varbinary(128) NOT NULL,
  PRIMARY KEY (`subscription_id`,`message_id`,`send_serial`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `mq_topic_info` (
  `topic_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_name` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `is_open` tinyint(1) NOT NULL DEFAULT '0',
  `retention_hours` int NOT NULL,
  `table_state` enum('creating','ready','dropped') COLLATE utf8mb4_bin NOT NULL DEFAULT 'creating',
  `purge_after` bigint NOT NULL DEFAULT '0' COMMENT 'the message id at which purging goes on',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  `live_name` varchar(64) COLLATE utf8mb4_bin GENERATED ALWAYS AS (if((`status` = _utf8mb4'A'),`topic_name`,NULL)) STORED,
  PRIMARY KEY (`topic_id`),
  UNIQUE KEY `by_name` (`app_id`,`live_name`),
  KEY `by_state` (`status`,`table_state`)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'rides', '0', '168', 'ready', '0', '2026-12-25 07:56:18.339811', '0', '2026-12-25 07:56:18.364665', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', 'catalog', '0', '168', 'ready', '0', '2026-12-25 07:56:18.341412', '0', '2026-12-25 07:56:18.383147', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', 'orders', '0', '168', 'ready', '0', '2026-12-25 07:56:18.343588', '0', '2026-12-25 07:56:18.394985', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'shop', 'news', '0', '168', 'ready', '0', '2026-12-25 07:56:20.125574', '0', '2026-12-25 07:56:20.137622', '0', 'A');
CREATE TABLE `mq_topic_template` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL DEFAULT '' COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL DEFAULT '',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
SET foreign_key_checks = 1;
