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
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('1', 'finished', '4', '0', '7', '2', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', '40.75', '-73.99', '40.75', '-73.99', 'USD', '250', '150', '30', '500', '599', '0', '500', '2026-12-25 10:47:35.102', '2026-12-25 11:47:35.102', '2026-12-25 10:47:35.102', NULL, '2026-12-25 10:47:35.199', '2026-12-25 10:47:35.201', '2026-12-25 10:47:35.204', NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('2', 'offered', '1', '0', '8', '3', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 10:47:35.109', '2026-12-25 11:47:35.109', '2026-12-25 10:47:35.109', '2026-12-25 11:47:35.109', NULL, NULL, NULL, NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('3', 'searching', '1', '0', '1', NULL, '0', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 10:47:35.111', '2026-12-25 11:47:35.111', NULL, NULL, NULL, NULL, NULL, NULL, '');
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
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('1', 'admin', X'61646D696E', '$argon2id$v=19$m=19456,t=2,p=1$FhyFMt49LzACR3tlkak9GA$wVTU6BJk5J1z75fE85rQFnb4a3v/IRi/N37xFfV6mGw', '', '2026-12-25 10:47:34.984179', NULL, NULL, 'no', '', '', '0', '1', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('2', 'driver-FMSM5N-1', X'6472697665722D666D736D356E2D31', '!', '', '2026-12-25 10:47:34.987836', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('3', 'driver-GXLFKB-1', X'6472697665722D67786C666B622D31', '!', '', '2026-12-25 10:47:34.989713', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('4', 'console-ZYLGSJ-1', X'636F6E736F6C652D7A796C67736A2D31', '!', '', '2026-12-25 10:47:34.990993', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('5', 'console-XR6QLY-1', X'636F6E736F6C652D787236716C792D31', '!', '', '2026-12-25 10:47:34.991544', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('6', 'console-GAT4DX-1', X'636F6E736F6C652D6761743464782D31', '!', '', '2026-12-25 10:47:34.992059', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('7', 'passenger-FJ7SAK-1', X'70617373656E6765722D666A3773616B2D31', '!', '', '2026-12-25 10:47:34.992559', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('8', 'passenger-PQYR5A-1', X'70617373656E6765722D7071797235612D31', '!', '', '2026-12-25 10:47:34.993072', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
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
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('1', X'64396533303862326264643737323735323334343063666566666561326465646238633339633136303234336637663362636464613533303933303762396263', 'local stack', 'catalog,orders,admin', '1', '2026-12-25 10:47:34.986257');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('2', X'31383062393339656165663835633262336165656137333661333565633063393835623663306264663462656262663831613432643339666663383033653035', 'shop', 'catalog', '1', '2026-12-25 10:47:35.096078');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('3', X'37393338333332316430363966396264346133623737333234656438396439626330616637616530353266396665343934343764373262303761373230323963', 'till', 'orders', '1', '2026-12-25 10:47:35.097052');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('4', X'36616139643436353731626532383834363563373265373931313735373433356130376433646664656536353266623337633239656630346562336662346637', 'spare', 'orders', '1', '2026-12-25 10:47:35.097921');
CREATE TABLE `auth_session` (
  `user_id` bigint NOT NULL,
  `role` enum('passenger','driver','console') COLLATE utf8mb4_bin NOT NULL,
  `session_id` varbinary(64) NOT NULL,
  `created_at` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`user_id`,`role`,`session_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'passenger', X'65343061633636663435386239643434363232326131616438666430343737623539636264356632616235326562653339616130396239636662386363316664', '2026-12-25 10:47:35.092156');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'console', X'61653466663763353362393331633835646630316665363365623165363461636165393361336264666161316632343965363433363131643134343661336439', '2026-12-25 10:47:35.040318');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('2', 'driver', X'35366237653336613464363063343433636331336632343939326131616636313034363536613861313364333362343834656266343838383133313335383933', '2026-12-25 10:47:34.988114');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('3', 'driver', X'65353830383262626130346663616336303064336465623862613032653665353230313666313235613664366537663836613736333262356338633563313234', '2026-12-25 10:47:34.989938');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('4', 'console', X'37366561616563626135613235376238333939313133363534363038623165646133653832646230303835323530613634343861343963636430386363623965', '2026-12-25 10:47:34.991229');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('5', 'console', X'64326263323232393939666366656566373437323834393736386661363831333135653663313063613864326536323863343361663039333161373635363533', '2026-12-25 10:47:34.991730');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('6', 'console', X'31303438646663363431333937643265333730313563373436306266666131353139626666656164373562313034626139313366623230386366666661306439', '2026-12-25 10:47:34.992258');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('7', 'passenger', X'31336530623735376135626234363063316536356531636266366234333632663062346663303365636361383837636230346534656266623765663565643030', '2026-12-25 10:47:34.992753');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('8', 'passenger', X'39633332666261373861316561396163613766383731323130643038656233366530633139373564373334303238343730663637386234353764343839646538', '2026-12-25 10:47:34.993273');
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
INSERT INTO catalog_banner (`banner_id`, `city_id`, `image`, `url`, `city_product_id`, `banner_order`, `starts_at`, `ends_at`, `revision`) VALUES ('1', '1', 'https://example.com/fruit.png', '', NULL, '1', NULL, NULL, '1798195655155908');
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
INSERT INTO catalog_city (`city_id`, `city_name`, `currency`, `time_zone`, `city_order`, `is_open`, `is_deleted`, `conf_version`, `pickup_version`, `tile_version`, `banner_version`, `product_version`, `revision`, `own_revision`, `names_revision`, `settled_at`, `next_boundary`) VALUES ('1', '上海', 'CNY', 'Asia/Shanghai', '1', '1', '0', '1', '2', '3', '2', '4', '1798195655211201', '1798195655115080', '1798195655128430', '2026-12-25 10:47:35.211201', '2026-12-27 00:00:00.000000');
CREATE TABLE `catalog_city_list` (
  `id` tinyint NOT NULL,
  `version` bigint NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_city_list (`id`, `version`, `revision`) VALUES ('1', '2', '1798195655115080');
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
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('1', '1', '7', 'paid', '672', 'CNY', '2026-12-27', '480', '600', '012603', NULL, '2026-12-25 11:02:35.161602', '2026-12-25 10:47:35.161602', '2026-12-25 10:47:35.208794', NULL);
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('3', '1', '7', 'unpaid', '672', 'CNY', '2026-12-27', '480', '600', '873249', '2', '2026-12-25 11:02:35.166403', '2026-12-25 10:47:35.166403', NULL, NULL);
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
INSERT INTO catalog_product (`city_product_id`, `city_id`, `handle`, `city_product_name`, `product_status`, `advise_price`, `categories`, `description`, `icon`, `pic`, `long_pic`, `revision`) VALUES ('1', '1', X'', 'Apples 30', '1', NULL, '[]', '', '', '[]', '', '1798195655143555');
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
INSERT INTO catalog_tile (`tile_id`, `city_id`, `tile_name`, `tile_type`, `tile_order`, `tile_icon`, `tile_url`, `city_product_id`, `revision`, `list_revision`) VALUES ('1', '1', 'Fruit', '2', '1', '', '', NULL, '1798195655211201', '1798195655211201');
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
INSERT INTO dispatch_rating (`ride_id`, `rated_role`, `stars`, `comment`, `rated_at`) VALUES ('1', 'driver', '4', '很好 👍', '2026-12-25 10:47:35.206');
CREATE TABLE `dispatch_reputation` (
  `user_id` bigint NOT NULL,
  `role` enum('passenger','driver') COLLATE utf8mb4_bin NOT NULL,
  `stars` bigint NOT NULL,
  `ratings` bigint NOT NULL,
  PRIMARY KEY (`user_id`,`role`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO dispatch_reputation (`user_id`, `role`, `stars`, `ratings`) VALUES ('2', 'driver', '4', '1');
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
INSERT INTO kerb_schema_lock (`lock_id`, `locked`, `locked_at`, `locked_by`, `lease_expires_at`, `updated_at`) VALUES ('4097083626', '0', NULL, NULL, NULL, '2026-12-25 10:47:34.916330');
CREATE TABLE `kerb_schema_version` (
  `id` bigint unsigned NOT NULL AUTO_INCREMENT,
  `version_id` bigint NOT NULL,
  `is_applied` tinyint(1) NOT NULL,
  `tstamp` datetime DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb3;
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('1', '0', '1', '2026-12-25 10:47:34');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('2', '1', '1', '2026-12-25 10:47:34');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('3', '2', '1', '2026-12-25 10:47:34');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('4', '3', '1', '2026-12-25 10:47:34');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('5', '4', '1', '2026-12-25 10:47:34');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('6', '5', '1', '2026-12-25 10:47:34');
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
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('1', '2', '', X'64373034333664316464303833303864323733636336666235376135323661386261303239313963663165356266383861623335623434363836366462623832', 'RPZR', '2026-12-25 10:47:35.174402', '4');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('2', '3', '', X'30623832333064383865383461303265336264613234343736393837656464333161323832343131376665386130623031643336356439336535323562303736', 'NLGW', '2026-12-25 10:47:35.177248', '5');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('3', '2', '', X'32366465393633363263323663646463656166373438373238313933303334613935326432366364353262353136643931653432633835653133353337376336', 'ZKLF', '2026-12-25 10:47:35.178372', '4');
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
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', 'news', '2', 'shop', 'reader', 'approved', 'pull', '', '3600', '3', X'5B302C302C305D', '16', X'', '0', '0', X'62AEA8B1E92FDBEFF1AC3B5CEBD6B02568AEBCD1EADDCCB56F52EA6227C7833D', X'77687365635F396838764E34795846326A562B6667305533416B4F77342F5659317366494B426A6854306C35396A7053343D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 10:47:35.188562', '0', '2026-12-25 10:47:35.188562', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', 'news', '2', 'shop', 'hook', 'approved', 'webhook', 'http://127.0.0.1:1/', '30', '3', X'5B36302C3930302C31303830305D', '16', X'', '1', '0', X'303087A654A9B3637D384B584CABB133A00BF0DFF64E03A850D5D8B06AFB27BE', X'77687365635F684F36496D5A6F655A51556B37464D354F417558752F576E6F6B4266616E63524777337454746F5A4239773D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 10:47:35.190342', '0', '2026-12-25 10:47:35.190342', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'shop', '4', 'news', '3', 'rival', 'reader', 'pending', 'pull', '', '30', '3', X'5B302C302C305D', '16', X'', '0', '0', X'8FAF4511CA8C4C09CCDC9BCE208BCFCB9D04FDD835260792A5EA0C106A28E1E7', X'77687365635F574D32346C66633075736341444F6A667753524443626867524851686646565646673845416D6466306B733D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 10:47:35.191973', '0', '2026-12-25 10:47:35.191973', '0', 'A');
CREATE TABLE `mq_dedup` (
  `topic_id` bigint NOT NULL,
  `dedup_id` varbinary(255) NOT NULL,
  `message_id` bigint NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`topic_id`,`dedup_id`),
  KEY `by_age` (`create_time`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_dedup (`topic_id`, `dedup_id`, `message_id`, `create_time`) VALUES ('4', X'64', '2', '2026-12-25 10:47:35.221339');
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
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2243584437464948423234534B4D4C594154544D41473234324243222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E31313530385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2263697479225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A312C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.116156', '0', '2026-12-25 10:47:35.116156', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22464136574D42585633485A5A4B4B324553575855444D4B334446222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3132343032335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B227069636B7570225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.124929', '0', '2026-12-25 10:47:35.124929', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22565A42545434424E5641534F5A4A4E464D5859335234354E5258222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E31323834335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A327D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.132358', '0', '2026-12-25 10:47:35.132358', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2252364B46364E59494D51495348454B32364E5651454348324333222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3133373037385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A337D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.139097', '0', '2026-12-25 10:47:35.139097', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2257423646574D354A4537543645414D5345504E5551454D4C4F4E222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3134333535355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A347D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.146114', '0', '2026-12-25 10:47:35.146114', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2254355557425644324E4C425643464244434D444D4C4F32565432222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3135303832385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A312C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.152008', '0', '2026-12-25 10:47:35.152008', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('7', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2255414E5741544D49524F544D5837413253455344535152414D42222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3135353930385A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A62616E6E6572225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.157455', '0', '2026-12-25 10:47:35.157455', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('8', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2252555451565559563457334C4149424A5941565559544C584247222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3231313230315A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A332C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 10:47:35.214314', '0', '2026-12-25 10:47:35.214314', '0', 'A');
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
  `first_status` smallint NOT NULL DEFAULT '0' COMMENT 'of a first POST that needs no row in mq_send_log; else 0',
  `first_ms` int NOT NULL DEFAULT '0' COMMENT 'how long that POST took',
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
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `first_status`, `first_ms`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '1', 'shop', 'Y', '1', 'acked', '9999-12-31 00:00:00.000000', '1', '2026-12-25 10:47:35.197219', 'none', '0', '0', X'', '1823', '2026-12-25 10:47:35.193860', '0', '2026-12-25 10:47:35.218920', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `first_status`, `first_ms`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '2', 'shop', 'N', '0', 'queued', '2026-12-25 10:47:35.220634', '0', '9999-12-31 00:00:00.000000', 'none', '0', '0', X'6B', '1868', '2026-12-25 10:47:35.220634', '0', '2026-12-25 10:47:35.220634', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `first_status`, `first_ms`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '1', 'shop', 'N', '0', 'queued', '2026-12-25 10:47:35.193860', '0', '9999-12-31 00:00:00.000000', 'none', '0', '0', X'', '1823', '2026-12-25 10:47:35.193860', '0', '2026-12-25 10:47:35.193860', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `first_status`, `first_ms`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '2', 'shop', 'N', '0', 'queued', '2026-12-25 10:47:35.220634', '0', '9999-12-31 00:00:00.000000', 'none', '0', '0', X'6B', '1868', '2026-12-25 10:47:35.220634', '0', '2026-12-25 10:47:35.220634', '0', 'A');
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
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', X'48656C6C6F', X'6170706C69636174696F6E2F6A736F6E', X'', X'', '2026-12-25 10:47:35.193123', '0', '2026-12-25 10:47:35.193123', '0', 'A');
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', X'00FFFE', X'6170706C69636174696F6E2F6F637465742D73747265616D', X'6B696E643D6279746573', X'6B', '2026-12-25 10:47:35.220452', '0', '2026-12-25 10:47:35.220452', '0', 'A');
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
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A22325649573745424C4B53543743374B5545504541515A41455841222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3136313630325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A372C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355431313A30323A33352E3136313630325A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'31', '2026-12-25 10:47:35.164494', '0', '2026-12-25 10:47:35.164494', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A223335514E4848444F5849465335444E4E54524549324B45325258222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355431303A34373A33352E3136363430335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A332C22636974795F6964223A312C22757365725F6964223A372C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355431313A30323A33352E3136363430335A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'33', '2026-12-25 10:47:35.169353', '0', '2026-12-25 10:47:35.169353', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A224C3333544859484532454F58534651434A45584635435644554D222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3230383739345A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A372C227374617465223A2270616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355431313A30323A33352E3136313630325A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E70616964', X'31', '2026-12-25 10:47:35.209779', '0', '2026-12-25 10:47:35.209779', '0', 'A');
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
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22584B325847484F47344A3358594544434E3748424E4C41355957222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3130325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355431303A34373A33352E3130325A222C226F666665725F657870697265735F6174223A22323032362D31322D32355431313A34373A33352E3130325A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'31', '2026-12-25 10:47:35.104760', '0', '2026-12-25 10:47:35.104760', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A224A3735464C43464233424A43555A5442585143454C56545A564E222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2232222C2274696D65223A22323032362D31322D32355431303A34373A33352E3130395A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2232222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A382C226472697665725F6964223A332C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355431303A34373A33352E3130395A222C226F666665725F657870697265735F6174223A22323032362D31322D32355431313A34373A33352E3130395A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'32', '2026-12-25 10:47:35.109931', '0', '2026-12-25 10:47:35.109931', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22474D36435345564944335A54534E4D59424858565245544A4558222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E736561726368696E67222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355431303A34373A33352E3131315A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2233222C227374617465223A22736561726368696E67222C2270617373656E6765725F6964223A312C226472697665725F6964223A6E756C6C2C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355431303A34373A33352E3131315A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E736561726368696E67', X'33', '2026-12-25 10:47:35.111778', '0', '2026-12-25 10:47:35.111778', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A224F4B534C4E4F5957494B43324D4846455736515745375A594F53222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6163636570746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3139395A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226163636570746564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355431303A34373A33352E3130325A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355431303A34373A33352E3139395A222C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A327D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6163636570746564', X'31', '2026-12-25 10:47:35.200384', '0', '2026-12-25 10:47:35.200384', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22505333354758495737334A4D365A475633554C484D5053595446222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E73746172746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3230315A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2273746172746564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355431303A34373A33352E3130325A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355431303A34373A33352E3139395A222C22737461727465645F6174223A22323032362D31322D32355431303A34373A33352E3230315A222C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A337D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E73746172746564', X'31', '2026-12-25 10:47:35.202642', '0', '2026-12-25 10:47:35.202642', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22575550374B515A56533745453435484846575150435051475144222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E66696E6973686564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355431303A34373A33352E3230345A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2266696E6973686564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A22352E3030222C2264697374616E63655F6D223A302C226475726174696F6E5F7365636F6E6473223A312C227265717565737465645F6174223A22323032362D31322D32355431303A34373A33352E3130325A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355431303A34373A33352E3139395A222C22737461727465645F6174223A22323032362D31322D32355431303A34373A33352E3230315A222C22656E6465645F6174223A22323032362D31322D32355431303A34373A33352E3230345A222C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A347D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E66696E6973686564', X'31', '2026-12-25 10:47:35.205144', '0', '2026-12-25 10:47:35.205144', '0', 'A');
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
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'approved', '0', '1', '0', '2026-12-25 10:47:34.808450', '0', '2026-12-25 10:47:34.808450', '0', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', 'approved', '4', '1', '3636566166300113678', '2026-12-25 10:47:35.171254', '4', '2026-12-25 10:47:35.172405', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'rival', 'approved', '5', '1', '6798924605102223022', '2026-12-25 10:47:35.175297', '5', '2026-12-25 10:47:35.176093', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `revision`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'applicant', 'pending', '4', '1', '1515314541786484953', '2026-12-25 10:47:35.179257', '4', '2026-12-25 10:47:35.179257', '4', 'A');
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
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'rides', '0', '168', 'ready', '0', '2026-12-25 10:47:34.917700', '0', '2026-12-25 10:47:34.922059', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', 'catalog', '0', '168', 'ready', '0', '2026-12-25 10:47:34.918090', '0', '2026-12-25 10:47:34.925960', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', 'orders', '0', '168', 'ready', '0', '2026-12-25 10:47:34.918411', '0', '2026-12-25 10:47:34.928860', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'shop', 'news', '0', '168', 'ready', '0', '2026-12-25 10:47:35.180782', '0', '2026-12-25 10:47:35.183744', '0', 'A');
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
