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
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('1', 'finished', '4', '0', '2', '4', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', '40.75', '-73.99', '40.75', '-73.99', 'USD', '250', '150', '30', '500', '599', '0', '500', '2026-12-25 07:40:43.315', '2026-12-25 08:40:43.315', '2026-12-25 07:40:43.315', NULL, '2026-12-25 07:40:43.603', '2026-12-25 07:40:43.608', '2026-12-25 07:40:43.612', NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('2', 'offered', '1', '0', '3', '5', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 07:40:43.328', '2026-12-25 08:40:43.328', '2026-12-25 07:40:43.328', '2026-12-25 08:40:43.328', NULL, NULL, NULL, NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('3', 'searching', '1', '0', '1', NULL, '0', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 07:40:43.332', '2026-12-25 08:40:43.332', NULL, NULL, NULL, NULL, NULL, NULL, '');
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
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('1', 'admin', X'61646D696E', '$argon2id$v=19$m=19456,t=2,p=1$YbkYBIJQGWoVZonI0TlwcQ$sno/h1aEIxyuBjFKos5Bq2Pj6KIeVdu8bgPb/gUcdiQ', '', '2026-12-25 07:40:43.031873', NULL, NULL, 'no', '', '', '0', '1', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('2', 'passenger-ZVGFKU-1', X'70617373656E6765722D7A7667666B752D31', '!', '', '2026-12-25 07:40:43.080213', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('3', 'passenger-UUJKIN-1', X'70617373656E6765722D75756A6B696E2D31', '!', '', '2026-12-25 07:40:43.083287', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('4', 'driver-INETGG-1', X'6472697665722D696E657467672D31', '!', '', '2026-12-25 07:40:43.083871', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('5', 'driver-34LWVX-1', X'6472697665722D33346C7776782D31', '!', '', '2026-12-25 07:40:43.086744', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('6', 'console-VGL3XG-1', X'636F6E736F6C652D76676C3378672D31', '!', '', '2026-12-25 07:40:43.088031', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('7', 'console-CMQC6W-1', X'636F6E736F6C652D636D716336772D31', '!', '', '2026-12-25 07:40:43.088865', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('8', 'console-FPDZZQ-1', X'636F6E736F6C652D6670647A7A712D31', '!', '', '2026-12-25 07:40:43.091161', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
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
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('1', X'38623762376230356562656164633030363235613139333038633762626263396162366562323964653766303164323363353565313732353830303939363036', 'local stack', 'catalog,orders,admin', '1', '2026-12-25 07:40:43.037994');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('2', X'33633533383734313862636563613238613666333438313563343063366532353534323637633533656138333236396566366466613835613333363737366333', 'shop', 'catalog', '1', '2026-12-25 07:40:43.302306');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('3', X'35343861333638616366303234646438326538666132383436633736643837373637393137616637613134646130376533326334356632623737656435326339', 'till', 'orders', '1', '2026-12-25 07:40:43.304055');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('4', X'32326239623765663462653836323962633536333035663436666536343563376639363461323765636134303562633834316234323135323339306566396539', 'spare', 'orders', '1', '2026-12-25 07:40:43.306093');
CREATE TABLE `auth_session` (
  `user_id` bigint NOT NULL,
  `role` enum('passenger','driver','console') COLLATE utf8mb4_bin NOT NULL,
  `session_id` varbinary(64) NOT NULL,
  `created_at` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`user_id`,`role`,`session_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'passenger', X'36363035353738623632363765656430376261336433313162633431396566613239626239343731303432356135366436323361363331653266643834616536', '2026-12-25 07:40:43.297126');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'console', X'62373261646664363235613436303637353739393130316135366239373062323061356363303538616432663933626337613466343337343533656166653764', '2026-12-25 07:40:43.176371');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('2', 'passenger', X'30333636306666386237376364636432376461366234386365623230653561363563366438333938356663653366643462623737386430633230313335666439', '2026-12-25 07:40:43.081198');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('3', 'passenger', X'39656131636633323062383263363866303630323434316531393062666264646231633434373162306230363337373065653134353734623032666432346661', '2026-12-25 07:40:43.083507');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('4', 'driver', X'31623733653462326439646336366664623932336164353933663234343439356632656131643364336462663866383266316439316362636130343336313362', '2026-12-25 07:40:43.084105');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('5', 'driver', X'35376466663661356136643933323662633138303465323833613832326239306566373461366530393963316632616461636234326530376664376132333061', '2026-12-25 07:40:43.087081');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('6', 'console', X'38643262663031333033366363633138353235633366633938353561333633306534656631616434356631333831643133653434393435393633373266363362', '2026-12-25 07:40:43.088358');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('7', 'console', X'35663331633661613231303165316164376439643061646231316439323436366266353663633266663662323265643237376439356136613835343639333363', '2026-12-25 07:40:43.089308');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('8', 'console', X'33646134326637366264666261313732316333316264653135623130633662613234623135326231636631633266656232643064623339333866313832663662', '2026-12-25 07:40:43.091630');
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
INSERT INTO catalog_banner (`banner_id`, `city_id`, `image`, `url`, `city_product_id`, `banner_order`, `starts_at`, `ends_at`, `revision`) VALUES ('1', '1', 'https://example.com/fruit.png', '', NULL, '1', NULL, NULL, '1798184443441335');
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
INSERT INTO catalog_city (`city_id`, `city_name`, `currency`, `time_zone`, `city_order`, `is_open`, `is_deleted`, `conf_version`, `pickup_version`, `tile_version`, `banner_version`, `product_version`, `revision`, `own_revision`, `names_revision`, `settled_at`, `next_boundary`) VALUES ('1', '上海', 'CNY', 'Asia/Shanghai', '1', '1', '0', '1', '2', '3', '2', '4', '1798184443622437', '1798184443341558', '1798184443370207', '2026-12-25 07:40:43.622437', '2026-12-27 00:00:00.000000');
CREATE TABLE `catalog_city_list` (
  `id` tinyint NOT NULL,
  `version` bigint NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_city_list (`id`, `version`, `revision`) VALUES ('1', '2', '1798184443341558');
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
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('1', '1', '2', 'paid', '672', 'CNY', '2026-12-27', '480', '600', '398523', NULL, '2026-12-25 07:55:43.460726', '2026-12-25 07:40:43.460726', '2026-12-25 07:40:43.619202', NULL);
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('3', '1', '2', 'unpaid', '672', 'CNY', '2026-12-27', '480', '600', '975855', '2', '2026-12-25 07:55:43.476805', '2026-12-25 07:40:43.476805', NULL, NULL);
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
INSERT INTO catalog_product (`city_product_id`, `city_id`, `handle`, `city_product_name`, `product_status`, `advise_price`, `categories`, `description`, `icon`, `pic`, `long_pic`, `revision`) VALUES ('1', '1', X'', 'Apples 30', '1', NULL, '[]', '', '', '[]', '', '1798184443415468');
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
INSERT INTO catalog_tile (`tile_id`, `city_id`, `tile_name`, `tile_type`, `tile_order`, `tile_icon`, `tile_url`, `city_product_id`, `revision`, `list_revision`) VALUES ('1', '1', 'Fruit', '2', '1', '', '', NULL, '1798184443622437', '1798184443622437');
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
INSERT INTO dispatch_rating (`ride_id`, `rated_role`, `stars`, `comment`, `rated_at`) VALUES ('1', 'driver', '4', '很好 👍', '2026-12-25 07:40:43.615');
CREATE TABLE `dispatch_reputation` (
  `user_id` bigint NOT NULL,
  `role` enum('passenger','driver') COLLATE utf8mb4_bin NOT NULL,
  `stars` bigint NOT NULL,
  `ratings` bigint NOT NULL,
  PRIMARY KEY (`user_id`,`role`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO dispatch_reputation (`user_id`, `role`, `stars`, `ratings`) VALUES ('4', 'driver', '4', '1');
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
INSERT INTO kerb_schema_lock (`lock_id`, `locked`, `locked_at`, `locked_by`, `lease_expires_at`, `updated_at`) VALUES ('4097083626', '0', NULL, NULL, NULL, '2026-12-25 07:40:42.820701');
CREATE TABLE `kerb_schema_version` (
  `id` bigint unsigned NOT NULL AUTO_INCREMENT,
  `version_id` bigint NOT NULL,
  `is_applied` tinyint(1) NOT NULL,
  `tstamp` datetime DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb3;
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('1', '0', '1', '2026-12-25 07:40:42');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('2', '1', '1', '2026-12-25 07:40:42');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('3', '2', '1', '2026-12-25 07:40:42');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('4', '3', '1', '2026-12-25 07:40:42');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('5', '4', '1', '2026-12-25 07:40:42');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('6', '5', '1', '2026-12-25 07:40:42');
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
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('1', '2', '', X'33366266363964313930356461336436303436343930623130356234386636616563613664646231356235306133666461313561383535626433396633323239', '2QQE', '2026-12-25 07:40:43.515917', '6');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('2', '3', '', X'30343838343236643434616630383635656563306330313334386431633062376534623031653230393334393734396439393930636565303264656631643036', '3OHO', '2026-12-25 07:40:43.526371', '7');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('3', '2', '', X'63656132653237323365666538343939653931316637616362633636373935346234623330313237306233336132643337616161623733326631633031633035', 'FAND', '2026-12-25 07:40:43.530875', '6');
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
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', 'news', '2', 'shop', 'reader', 'approved', 'pull', '', '3600', '3', X'5B302C302C305D', '16', X'', '0', '0', X'E7914470EF412DE5449A0296FC87DB6ECF6457BAF2FBC2CE301ED03A44F83E62', X'77687365635F62564473753967563431587458574C567147464142367A68703968686471782F6E62455A677775683565733D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 07:40:43.566482', '0', '2026-12-25 07:40:43.566482', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', 'news', '2', 'shop', 'hook', 'approved', 'webhook', 'http://127.0.0.1:1/', '30', '3', X'5B36302C3930302C31303830305D', '16', X'', '1', '0', X'9A2692ECD88C267526C0E2B174509BB107647C3E1F63B6CF7AC4C1CED788EB56', X'77687365635F6973666C354F77623564446B6B312B767639647039452F442B7A58415955766E49662B2F3437575233746F3D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 07:40:43.571966', '0', '2026-12-25 07:40:43.571966', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'shop', '4', 'news', '3', 'rival', 'reader', 'pending', 'pull', '', '30', '3', X'5B302C302C305D', '16', X'', '0', '0', X'DF32120328C761C8E48A9CCD4DF194609B9ED327E41707CEDB0344054E7B001B', X'77687365635F38674F4D5373312B4C7747594D324572764A745364416138344655597A4465435445326579526D6C5737673D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 07:40:43.579053', '0', '2026-12-25 07:40:43.579053', '0', 'A');
CREATE TABLE `mq_dedup` (
  `topic_id` bigint NOT NULL,
  `dedup_id` varbinary(255) NOT NULL,
  `message_id` bigint NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`topic_id`,`dedup_id`),
  KEY `by_age` (`create_time`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_dedup (`topic_id`, `dedup_id`, `message_id`, `create_time`) VALUES ('4', X'64', '2', '2026-12-25 07:40:43.637608');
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
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224C3737493441365A33415037554A4E5556503741565452524759222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3334313535385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2263697479225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A312C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.343483', '0', '2026-12-25 07:40:43.343483', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22324C524633324F5333323451474F4A5155454E41514D57444649222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3336323031385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B227069636B7570225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.364040', '0', '2026-12-25 07:40:43.364040', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224B5845345348414F325647354E33495937523756574D4E425658222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3337303230375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A327D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.382284', '0', '2026-12-25 07:40:43.382284', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A225056414D485152545A5341595151424E4F37544735474E444A45222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3339353030315A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A337D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.400480', '0', '2026-12-25 07:40:43.400480', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22595A48464F504B4D52455546454A37334B46344B364354534C46222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3431353436385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A347D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.419456', '0', '2026-12-25 07:40:43.419456', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224E3341584B504A57474A4D594C5A4E554F595644473745473549222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3433303133355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A312C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.431585', '0', '2026-12-25 07:40:43.431585', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('7', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A225155444E4B5332545846474D55454F4655465659354837344A47222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3434313333355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A62616E6E6572225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.443252', '0', '2026-12-25 07:40:43.443252', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('8', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224D36474E4C335456564843484853484E474145594D5141534F32222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3632323433375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A332C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 07:40:43.626528', '0', '2026-12-25 07:40:43.626528', '0', 'A');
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
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '1', 'shop', 'Y', '1', 'acked', '9999-12-31 00:00:00.000000', '1', '2026-12-25 07:40:43.597973', 'none', X'', '1823', '2026-12-25 07:40:43.586557', '0', '2026-12-25 07:40:43.633084', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '2', 'shop', 'N', '0', 'queued', '2026-12-25 07:40:43.635973', '0', '9999-12-31 00:00:00.000000', 'none', X'6B', '1868', '2026-12-25 07:40:43.635973', '0', '2026-12-25 07:40:43.635973', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '1', 'shop', 'N', '0', 'queued', '2026-12-25 07:40:43.586557', '0', '9999-12-31 00:00:00.000000', 'none', X'', '1823', '2026-12-25 07:40:43.586557', '0', '2026-12-25 07:40:43.586557', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '2', 'shop', 'N', '0', 'queued', '2026-12-25 07:40:43.635973', '0', '9999-12-31 00:00:00.000000', 'none', X'6B', '1868', '2026-12-25 07:40:43.635973', '0', '2026-12-25 07:40:43.635973', '0', 'A');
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
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', X'48656C6C6F', X'6170706C69636174696F6E2F6A736F6E', X'', X'', '2026-12-25 07:40:43.582827', '0', '2026-12-25 07:40:43.582827', '0', 'A');
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', X'00FFFE', X'6170706C69636174696F6E2F6F637465742D73747265616D', X'6B696E643D6279746573', X'6B', '2026-12-25 07:40:43.635303', '0', '2026-12-25 07:40:43.635303', '0', 'A');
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
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A224F4F445447564853365247414446523436495751573654484E52222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3436303732365A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A322C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430373A35353A34332E3436303732365A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'31', '2026-12-25 07:40:43.471787', '0', '2026-12-25 07:40:43.471787', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A2252374F5A424F51524553514D4C4B4A4E43335347323248445049222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355430373A34303A34332E3437363830355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A332C22636974795F6964223A312C22757365725F6964223A322C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430373A35353A34332E3437363830355A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'33', '2026-12-25 07:40:43.495912', '0', '2026-12-25 07:40:43.495912', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A224749454D373333354547364B4E4D513646443251465442344C4D222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3631393230325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A322C227374617465223A2270616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430373A35353A34332E3436303732365A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E70616964', X'31', '2026-12-25 07:40:43.620446', '0', '2026-12-25 07:40:43.620446', '0', 'A');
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
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A2256464744435741375850455A525A4E474A4A4D4D444949444B44222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3331355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A322C226472697665725F6964223A342C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A34303A34332E3331355A222C226F666665725F657870697265735F6174223A22323032362D31322D32355430383A34303A34332E3331355A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'31', '2026-12-25 07:40:43.318182', '0', '2026-12-25 07:40:43.318182', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22524147474D484451444A48514132565A4A4956344C5649545A4F222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2232222C2274696D65223A22323032362D31322D32355430373A34303A34332E3332385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2232222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A332C226472697665725F6964223A352C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A34303A34332E3332385A222C226F666665725F657870697265735F6174223A22323032362D31322D32355430383A34303A34332E3332385A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'32', '2026-12-25 07:40:43.329326', '0', '2026-12-25 07:40:43.329326', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22485957454F3252455941365855414E5245564A5758464F544837222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E736561726368696E67222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355430373A34303A34332E3333325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2233222C227374617465223A22736561726368696E67222C2270617373656E6765725F6964223A312C226472697665725F6964223A6E756C6C2C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A34303A34332E3333325A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E736561726368696E67', X'33', '2026-12-25 07:40:43.333820', '0', '2026-12-25 07:40:43.333820', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A223252374B4E5346554A47544F4157343433443757453658325158222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6163636570746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3630335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226163636570746564222C2270617373656E6765725F6964223A322C226472697665725F6964223A342C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A34303A34332E3331355A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430373A34303A34332E3630335A222C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A327D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6163636570746564', X'31', '2026-12-25 07:40:43.605831', '0', '2026-12-25 07:40:43.605831', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A224A4733333432475A45434E484559365044334432583258424533222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E73746172746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3630385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2273746172746564222C2270617373656E6765725F6964223A322C226472697665725F6964223A342C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430373A34303A34332E3331355A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430373A34303A34332E3630335A222C22737461727465645F6174223A22323032362D31322D32355430373A34303A34332E3630385A222C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A337D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E73746172746564', X'31', '2026-12-25 07:40:43.609944', '0', '2026-12-25 07:40:43.609944', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22353532535950444849493759354D44414755514235445A334D4E222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E66696E6973686564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430373A34303A34332E3631325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2266696E6973686564222C2270617373656E6765725F6964223A322C226472697665725F6964223A342C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A22352E3030222C2264697374616E63655F6D223A302C226475726174696F6E5F7365636F6E6473223A312C227265717565737465645F6174223A22323032362D31322D32355430373A34303A34332E3331355A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430373A34303A34332E3630335A222C22737461727465645F6174223A22323032362D31322D32355430373A34303A34332E3630385A222C22656E6465645F6174223A22323032362D31322D32355430373A34303A34332E3631325A222C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A347D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E66696E6973686564', X'31', '2026-12-25 07:40:43.613474', '0', '2026-12-25 07:40:43.613474', '0', 'A');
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
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'approved', '0', '1', '0', '2026-12-25 07:40:42.476851', '0', '2026-12-25 07:40:42.476851', '0', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', 'approved', '6', '1', '638006249375373384', '2026-12-25 07:40:43.501553', '6', '2026-12-25 07:40:43.506124', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'rival', 'approved', '7', '1', '8301279092874729535', '2026-12-25 07:40:43.519651', '7', '2026-12-25 07:40:43.522559', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'applicant', 'pending', '6', '1', '6321876105166962494', '2026-12-25 07:40:43.534945', '6', '2026-12-25 07:40:43.534945', '6', 'A');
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
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'rides', '0', '168', 'ready', '0', '2026-12-25 07:40:42.824095', '0', '2026-12-25 07:40:42.849617', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', 'catalog', '0', '168', 'ready', '0', '2026-12-25 07:40:42.825437', '0', '2026-12-25 07:40:42.859524', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', 'orders', '0', '168', 'ready', '0', '2026-12-25 07:40:42.826209', '0', '2026-12-25 07:40:42.867497', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'shop', 'news', '0', '168', 'ready', '0', '2026-12-25 07:40:43.540867', '0', '2026-12-25 07:40:43.560158', '0', 'A');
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
