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
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('1', 'finished', '4', '0', '7', '2', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', '40.75', '-73.99', '40.75', '-73.99', 'USD', '250', '150', '30', '500', '599', '0', '500', '2026-12-25 06:56:34.367', '2026-12-25 07:56:34.367', '2026-12-25 06:56:34.367', NULL, '2026-12-25 06:56:35.817', '2026-12-25 06:56:35.855', '2026-12-25 06:56:35.896', NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('2', 'offered', '1', '0', '8', '3', '1', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 06:56:34.537', '2026-12-25 07:56:34.537', '2026-12-25 06:56:34.537', '2026-12-25 07:56:34.537', NULL, NULL, NULL, NULL, '');
INSERT INTO OBO_TABLE_ORDER (`id`, `state`, `version`, `mirrored`, `passenger_id`, `driver_id`, `driver_picked`, `driver_leaving`, `former_drivers`, `pickup_lat`, `pickup_lon`, `pickup_address`, `dropoff_lat`, `dropoff_lon`, `dropoff_address`, `start_lat`, `start_lon`, `end_lat`, `end_lon`, `currency`, `tariff_base`, `tariff_per_km`, `tariff_per_minute`, `tariff_minimum`, `estimated_fare`, `distance_m`, `fare`, `requested_at`, `search_ends_at`, `offered_at`, `offer_ends_at`, `accepted_at`, `started_at`, `ended_at`, `cancelled_by`, `cancel_reason`) VALUES ('3', 'searching', '1', '0', '1', NULL, '0', '0', '[]', '40.75', '-73.99', '', '40.76', '-73.98', '', NULL, NULL, NULL, NULL, 'USD', '250', '150', '30', '500', '599', NULL, NULL, '2026-12-25 06:56:34.583', '2026-12-25 07:56:34.583', NULL, NULL, NULL, NULL, NULL, NULL, '');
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
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('1', 'admin', X'61646D696E', '$argon2id$v=19$m=19456,t=2,p=1$CRGcaDo29Sz5zRSodysuLQ$m0C+gIylAj0G9MAOPQqk7NrS+Wk5ycqJIiLjssADejk', '', '2026-12-25 06:56:33.554993', NULL, NULL, 'no', '', '', '0', '1', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('2', 'driver-TMHTZZ-1', X'6472697665722D746D68747A7A2D31', '!', '', '2026-12-25 06:56:33.654499', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('3', 'driver-XMYNVK-1', X'6472697665722D786D796E766B2D31', '!', '', '2026-12-25 06:56:33.674476', NULL, NULL, 'yes', '', '', '1', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('4', 'console-XLDWQI-1', X'636F6E736F6C652D786C647771692D31', '!', '', '2026-12-25 06:56:33.685445', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('5', 'console-2YZI6U-1', X'636F6E736F6C652D32797A6936752D31', '!', '', '2026-12-25 06:56:33.738744', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('6', 'console-32G62I-1', X'636F6E736F6C652D3332673632692D31', '!', '', '2026-12-25 06:56:33.746913', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('7', 'passenger-D7FZG6-1', X'70617373656E6765722D6437667A67362D31', '!', '', '2026-12-25 06:56:33.779054', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
INSERT INTO OBO_TABLE_USER (`u_id`, `u_name`, `name_key`, `password`, `phone`, `createtime`, `email`, `id_card`, `driver`, `display_name`, `vehicle`, `driver_approved`, `admin`, `disabled`, `deleted_at`) VALUES ('8', 'passenger-N363MN-1', X'70617373656E6765722D6E3336336D6E2D31', '!', '', '2026-12-25 06:56:33.793258', NULL, NULL, 'no', '', '', '0', '0', '0', NULL);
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
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('1', X'35663836653639316166613332393638623136323032393130663732626565663436366263613130343265343430333362653035303964356336313531303536', 'local stack', 'catalog,orders,admin', '1', '2026-12-25 06:56:33.588127');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('2', X'64333966363963333837386561353564363836383238326363336264396338373064396662393061373737343338366633333936626466393163343362646662', 'shop', 'catalog', '1', '2026-12-25 06:56:34.283203');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('3', X'31646264323365333734326430626633646233653930333630303836363631343135306335336162333662376161626637613964613462313130643862613933', 'till', 'orders', '1', '2026-12-25 06:56:34.305181');
INSERT INTO auth_key (`id`, `digest`, `name`, `scopes`, `created_by`, `created_at`) VALUES ('4', X'33393530623435626666663463613565643330626233623436373064303862353739303766643530366438356138343334383465666437623762316166363361', 'spare', 'orders', '1', '2026-12-25 06:56:34.321732');
CREATE TABLE `auth_session` (
  `user_id` bigint NOT NULL,
  `role` enum('passenger','driver','console') COLLATE utf8mb4_bin NOT NULL,
  `session_id` varbinary(64) NOT NULL,
  `created_at` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`user_id`,`role`,`session_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'passenger', X'64333530346461303839613534623333313737336265353663623337366632356133363836333666383833356165653132646662313338316438336161626661', '2026-12-25 06:56:34.217770');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('1', 'console', X'31616563363130333130383532313930646663353165613434623236653533663565393665666262333765393337343132373635626336646334656537336533', '2026-12-25 06:56:34.032821');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('2', 'driver', X'66343330616161643663363764333765616565396461386435636432383939653933663839386635656536643639333631633938353766363161653335386539', '2026-12-25 06:56:33.654779');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('3', 'driver', X'32663138393034623364383431313739383033356237366132393533373833643661303330636365326539393239643539363332643163623132653461646437', '2026-12-25 06:56:33.678749');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('4', 'console', X'32303535666166633737656436646239656562373538643337663361306439326330313835303937353662666134346166636432633935653762303735386532', '2026-12-25 06:56:33.704803');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('5', 'console', X'63393439306162663634393437366164656139313164313239616230653065626165366339313437636336323266623865333836393737366563363433326232', '2026-12-25 06:56:33.739267');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('6', 'console', X'36326362343361303834363637616131336639626364373931323830653166633065313837623839373562366433663531633263313434653430653232333666', '2026-12-25 06:56:33.757945');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('7', 'passenger', X'30313364326439363831623464373461643466336464313363663837386232653162626264356232643738353066306238643832376434393831366436373232', '2026-12-25 06:56:33.784653');
INSERT INTO auth_session (`user_id`, `role`, `session_id`, `created_at`) VALUES ('8', 'passenger', X'65646461666331646333653863646132613736323064393831653435383936313438356630366338666564626439613030653530613935653531393266633764', '2026-12-25 06:56:33.793646');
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
INSERT INTO catalog_banner (`banner_id`, `city_id`, `image`, `url`, `city_product_id`, `banner_order`, `starts_at`, `ends_at`, `revision`) VALUES ('1', '1', 'https://example.com/fruit.png', '', NULL, '1', NULL, NULL, '1798181795147495');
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
INSERT INTO catalog_city (`city_id`, `city_name`, `currency`, `time_zone`, `city_order`, `is_open`, `is_deleted`, `conf_version`, `pickup_version`, `tile_version`, `banner_version`, `product_version`, `revision`, `own_revision`, `names_revision`, `settled_at`, `next_boundary`) VALUES ('1', '上海', 'CNY', 'Asia/Shanghai', '1', '1', '0', '1', '2', '3', '2', '4', '1798181796049730', '1798181794642626', '1798181794819001', '2026-12-25 06:56:36.049730', '2026-12-27 00:00:00.000000');
CREATE TABLE `catalog_city_list` (
  `id` tinyint NOT NULL,
  `version` bigint NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO catalog_city_list (`id`, `version`, `revision`) VALUES ('1', '2', '1798181794642626');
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
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('1', '1', '7', 'paid', '672', 'CNY', '2026-12-27', '480', '600', '335573', NULL, '2026-12-25 07:11:35.199342', '2026-12-25 06:56:35.199342', '2026-12-25 06:56:36.027427', NULL);
INSERT INTO catalog_order (`order_id`, `city_id`, `user_id`, `state`, `total`, `currency`, `pickup_date`, `begin_minute`, `end_minute`, `pickup_code`, `unpaid_place`, `pay_by`, `created_at`, `paid_at`, `ended_at`) VALUES ('3', '1', '7', 'unpaid', '672', 'CNY', '2026-12-27', '480', '600', '420490', '2', '2026-12-25 07:11:35.273053', '2026-12-25 06:56:35.273053', NULL, NULL);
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
INSERT INTO catalog_product (`city_product_id`, `city_id`, `handle`, `city_product_name`, `product_status`, `advise_price`, `categories`, `description`, `icon`, `pic`, `long_pic`, `revision`) VALUES ('1', '1', X'', 'Apples 30', '1', NULL, '[]', '', '', '[]', '', '1798181795016850');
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
INSERT INTO catalog_tile (`tile_id`, `city_id`, `tile_name`, `tile_type`, `tile_order`, `tile_icon`, `tile_url`, `city_product_id`, `revision`, `list_revision`) VALUES ('1', '1', 'Fruit', '2', '1', '', '', NULL, '1798181796049730', '1798181796049730');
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
INSERT INTO dispatch_rating (`ride_id`, `rated_role`, `stars`, `comment`, `rated_at`) VALUES ('1', 'driver', '4', '很好 👍', '2026-12-25 06:56:35.974');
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
INSERT INTO kerb_schema_lock (`lock_id`, `locked`, `locked_at`, `locked_by`, `lease_expires_at`, `updated_at`) VALUES ('4097083626', '0', NULL, NULL, NULL, '2026-12-25 06:56:32.918057');
CREATE TABLE `kerb_schema_version` (
  `id` bigint unsigned NOT NULL AUTO_INCREMENT,
  `version_id` bigint NOT NULL,
  `is_applied` tinyint(1) NOT NULL,
  `tstamp` datetime DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb3;
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('1', '0', '1', '2026-12-25 06:56:29');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('2', '1', '1', '2026-12-25 06:56:29');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('3', '2', '1', '2026-12-25 06:56:29');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('4', '3', '1', '2026-12-25 06:56:30');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('5', '4', '1', '2026-12-25 06:56:31');
INSERT INTO kerb_schema_version (`id`, `version_id`, `is_applied`, `tstamp`) VALUES ('6', '5', '1', '2026-12-25 06:56:32');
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
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('1', '2', '', X'30343861383032363939393563636237343237343639303131393064346132653137656665353761313238316532393534653431633132313339363863343032', 'YB2E', '2026-12-25 06:56:35.348498', '4');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('2', '3', '', X'33356366653435353061363033656263363937336265376236643832373331333332383832616534323766323861303965643562346563383736393132636261', 'WRS5', '2026-12-25 06:56:35.414429', '5');
INSERT INTO mq_app_key (`id`, `app_row_id`, `name`, `digest`, `hint`, `create_time`, `create_user_id`) VALUES ('3', '2', '', X'34633838613837336231316438383533366661633836373138633832346533306637633739303166363732636465626135323337323266653466663639376137', 'PTHR', '2026-12-25 06:56:35.438095', '4');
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
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', 'news', '2', 'shop', 'reader', 'approved', 'pull', '', '3600', '3', X'5B302C302C305D', '16', X'', '0', '0', X'34EF8D42C58506F4678C07D1A99F234EA2962EB036A88C57DCF4E4C0DF4ECE11', X'77687365635F62516D6E52696C683246416B6D745942503873726E5479757A336131646836526943767A454A79636C77303D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 06:56:35.614138', '0', '2026-12-25 06:56:35.614138', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', 'news', '2', 'shop', 'hook', 'approved', 'webhook', 'http://127.0.0.1:1/', '30', '3', X'5B36302C3930302C31303830305D', '16', X'', '1', '0', X'2F6FEAFD70EBC5DA473C474D05ED9F530E8CC49B0A810C4F21D947C7BF7A8A69', X'77687365635F6C72714D704F394B5A552F6A6E58626E797A5A64736F5A3366306F64496B61703950687035454D5A7654673D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 06:56:35.652608', '0', '2026-12-25 06:56:35.652608', '0', 'A');
INSERT INTO mq_consumer_topic_relation (`subscription_id`, `app_id`, `topic_id`, `topic_name`, `consumer_row_id`, `consumer_id`, `name`, `state`, `mode`, `url`, `ack_timeout_seconds`, `max_redeliveries`, `retry_delays`, `max_concurrency`, `attribute_filter`, `paused`, `gone`, `receipt_key`, `secret`, `old_secret`, `old_secret_end_time`, `breaker_streak`, `breaker_seconds`, `breaker_time`, `retry_after_time`, `swept`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'shop', '4', 'news', '3', 'rival', 'reader', 'pending', 'pull', '', '30', '3', X'5B302C302C305D', '16', X'', '0', '0', X'46E28076959A71B0ECE1DCCC41194D649E27E09EF51450E2CB1716717B27FE14', X'77687365635F495436517A794143326E6B317A6555583853633853376564487335524B306B706F44435A76514C6531566F3D', X'', NULL, X'5B5D', '0', NULL, NULL, '0', '2026-12-25 06:56:35.689742', '0', '2026-12-25 06:56:35.689742', '0', 'A');
CREATE TABLE `mq_dedup` (
  `topic_id` bigint NOT NULL,
  `dedup_id` varbinary(255) NOT NULL,
  `message_id` bigint NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  PRIMARY KEY (`topic_id`,`dedup_id`),
  KEY `by_age` (`create_time`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_dedup (`topic_id`, `dedup_id`, `message_id`, `create_time`) VALUES ('4', X'64', '2', '2026-12-25 06:56:36.139709');
CREATE TABLE `mq_message_catalog_2` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A2258525348595435554934363442504E363752423653465A453654222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33342E3634323632365A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2263697479225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A312C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:34.662943', '0', '2026-12-25 06:56:34.662943', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A225336564F414241584F453347335A485259495146574944325435222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33342E3739373431345A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B227069636B7570225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A317D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:34.803799', '0', '2026-12-25 06:56:34.803799', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224B4B5A4143414B324758564F354C365451504D3335324A444F4C222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33342E3831393030315A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A327D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:34.887240', '0', '2026-12-25 06:56:34.887240', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A224A48555332344A46354E4A4948415954425646445A5145484B57222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33342E3933353131395A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A337D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:34.973158', '0', '2026-12-25 06:56:34.973158', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22344437414354364D4C3755363646324653494353454857423456222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33352E30313638355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2270726F64756374225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A312C2268703A62616E6E6572223A312C2270726F64756374223A347D2C22636974795F70726F647563745F696473223A5B315D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:35.052675', '0', '2026-12-25 06:56:35.052675', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A223450433646464C453637374F5A525556324D5A465553324C5033222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33352E3131303337375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A312C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:35.125410', '0', '2026-12-25 06:56:35.125410', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('7', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22564435334A5A54544F42534E484E56594A414E4D4842434D3647222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33352E3134373439355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A62616E6E6572225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A322C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:35.157390', '0', '2026-12-25 06:56:35.157390', '0', 'A');
INSERT INTO mq_message_catalog_2 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('8', 'kerb', '2', X'7B227370656376657273696F6E223A22312E30222C226964223A22434B324E43515749445246525434413248353742454836515054222C22736F75726365223A222F6B6572622F636174616C6F67222C2274797065223A22636174616C6F672E6368616E676564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33362E30343937335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22636974795F6964223A312C226368616E676564223A5B2268703A74696C65225D2C2276657273696F6E73223A7B22636974793A636F6E66223A312C227069636B7570223A322C2268703A74696C65223A332C2268703A62616E6E6572223A322C2270726F64756374223A347D7D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D636174616C6F672E6368616E676564', X'', '2026-12-25 06:56:36.075611', '0', '2026-12-25 06:56:36.075611', '0', 'A');
CREATE TABLE `mq_message_consume_result` (
  `subscription_id` bigint NOT NULL,
  `message_id` bigint NOT NULL,
  `consumer_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `consume_status` enum('N','Y') COLLATE utf8mb4_bin NOT NULL DEFAULT 'N',
  `consume_count` tinyint NOT NULL DEFAULT '0' COMMENT 'sends since publishing or the last replay',
  `phase` enum('last_send','queued','blocked','acked','dead','discarded') COLLATE utf8mb4_bin NOT NULL DEFAULT 'queued',
  `due_time` datetime(6) DEFAULT CURRENT_TIMESTAMP(6),
  `send_serial` int NOT NULL DEFAULT '0' COMMENT 'sends in all',
  `send_time` datetime(6) DEFAULT NULL,
  `fault` enum('none','ack_timeout','nacked','send_failed','endpoint_down') COLLATE utf8mb4_bin NOT NULL DEFAULT 'none' COMMENT 'why the newest send has not finished the result',
  `ordering_key` varbinary(255) NOT NULL,
  `wire_size` int NOT NULL COMMENT 'bytes that the message adds to a reply',
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`subscription_id`,`message_id`),
  KEY `by_due` (`subscription_id`,`phase`,`due_time`,`message_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '1', 'shop', 'Y', '1', 'acked', NULL, '1', '2026-12-25 06:56:35.796965', 'none', X'', '1823', '2026-12-25 06:56:35.705930', '0', '2026-12-25 06:56:36.100656', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', '2', 'shop', 'N', '0', 'queued', '2026-12-25 06:56:36.125535', '0', NULL, 'none', X'6B', '1868', '2026-12-25 06:56:36.125535', '0', '2026-12-25 06:56:36.125535', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '1', 'shop', 'N', '0', 'queued', '2026-12-25 06:56:35.705930', '0', NULL, 'none', X'', '1823', '2026-12-25 06:56:35.705930', '0', '2026-12-25 06:56:35.705930', '0', 'A');
INSERT INTO mq_message_consume_result (`subscription_id`, `message_id`, `consumer_id`, `consume_status`, `consume_count`, `phase`, `due_time`, `send_serial`, `send_time`, `fault`, `ordering_key`, `wire_size`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', '2', 'shop', 'N', '0', 'queued', '2026-12-25 06:56:36.125535', '0', NULL, 'none', X'6B', '1868', '2026-12-25 06:56:36.125535', '0', '2026-12-25 06:56:36.125535', '0', 'A');
CREATE TABLE `mq_message_news_4` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'shop', '4', X'48656C6C6F', X'6170706C69636174696F6E2F6A736F6E', X'', X'', '2026-12-25 06:56:35.702975', '0', '2026-12-25 06:56:35.702975', '0', 'A');
INSERT INTO mq_message_news_4 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', '4', X'00FFFE', X'6170706C69636174696F6E2F6F637465742D73747265616D', X'6B696E643D6279746573', X'6B', '2026-12-25 06:56:36.125051', '0', '2026-12-25 06:56:36.125051', '0', 'A');
CREATE TABLE `mq_message_orders_3` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A22565A344C534549374851504A5050485054354C3350534F564A46222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33352E3139393334325A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A372C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430373A31313A33352E3139393334325A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'31', '2026-12-25 06:56:35.226793', '0', '2026-12-25 06:56:35.226793', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A223244534A57375652434E47515243485943524D35465451424753222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E756E70616964222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355430363A35363A33352E3237333035335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A332C22636974795F6964223A312C22757365725F6964223A372C227374617465223A22756E70616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430373A31313A33352E3237333035335A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E756E70616964', X'33', '2026-12-25 06:56:35.294444', '0', '2026-12-25 06:56:35.294444', '0', 'A');
INSERT INTO mq_message_orders_3 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '3', X'7B227370656376657273696F6E223A22312E30222C226964223A22514E52513657464549325245465744345951434554444F444B53222C22736F75726365223A222F6B6572622F6F7264657273222C2274797065223A226F726465722E70616964222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33362E3032373432375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B226F726465725F6964223A312C22636974795F6964223A312C22757365725F6964223A372C227374617465223A2270616964222C226C696E6573223A5B7B22737065635F6964223A322C227175616E74697479223A312C227265616C5F7072696365223A22362E3732222C22616D6F756E74223A22362E3732227D5D2C22746F74616C223A22362E3732222C2263757272656E6379223A22434E59222C227069636B75705F64617465223A22323032362D31322D3237222C22626567696E5F74696D65223A2230383A3030222C22656E645F74696D65223A2231303A3030222C227061795F6279223A22323032362D31322D32355430373A31313A33352E3139393334325A227D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D6F726465722E70616964', X'31', '2026-12-25 06:56:36.045241', '0', '2026-12-25 06:56:36.045241', '0', 'A');
CREATE TABLE `mq_message_rides_1` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A22445246475143555A4C56574859435847533234584659324B4C34222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33342E3336375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430363A35363A33342E3336375A222C226F666665725F657870697265735F6174223A22323032362D31322D32355430373A35363A33342E3336375A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'31', '2026-12-25 06:56:34.432738', '0', '2026-12-25 06:56:34.432738', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A2232515852554E5241374A355A5156535242344335435150545937222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6F666665726564222C227375626A656374223A2232222C2274696D65223A22323032362D31322D32355430363A35363A33342E3533375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2232222C227374617465223A226F666665726564222C2270617373656E6765725F6964223A382C226472697665725F6964223A332C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430363A35363A33342E3533375A222C226F666665725F657870697265735F6174223A22323032362D31322D32355430373A35363A33342E3533375A222C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6F666665726564', X'32', '2026-12-25 06:56:34.546334', '0', '2026-12-25 06:56:34.546334', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A224C4132474E354D555855355A4145414356565932534458464657222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E736561726368696E67222C227375626A656374223A2233222C2274696D65223A22323032362D31322D32355430363A35363A33342E3538335A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2233222C227374617465223A22736561726368696E67222C2270617373656E6765725F6964223A312C226472697665725F6964223A6E756C6C2C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430363A35363A33342E3538335A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A6E756C6C2C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A317D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E736561726368696E67', X'33', '2026-12-25 06:56:34.593036', '0', '2026-12-25 06:56:34.593036', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A2248374A344E5833464749555A344E534A33554F5252424D595045222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E6163636570746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33352E3831375A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A226163636570746564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430363A35363A33342E3336375A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430363A35363A33352E3831375A222C22737461727465645F6174223A6E756C6C2C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A327D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E6163636570746564', X'31', '2026-12-25 06:56:35.824549', '0', '2026-12-25 06:56:35.824549', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('5', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A2247563534365459464148444147364F594A4A36334E4B51375234222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E73746172746564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33352E3835355A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2273746172746564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A6E756C6C2C2264697374616E63655F6D223A6E756C6C2C226475726174696F6E5F7365636F6E6473223A6E756C6C2C227265717565737465645F6174223A22323032362D31322D32355430363A35363A33342E3336375A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430363A35363A33352E3831375A222C22737461727465645F6174223A22323032362D31322D32355430363A35363A33352E3835355A222C22656E6465645F6174223A6E756C6C2C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A337D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E73746172746564', X'31', '2026-12-25 06:56:35.873024', '0', '2026-12-25 06:56:35.873024', '0', 'A');
INSERT INTO mq_message_rides_1 (`message_id`, `app_id`, `topic_id`, `content`, `content_type`, `attributes`, `ordering_key`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('6', 'kerb', '1', X'7B227370656376657273696F6E223A22312E30222C226964223A225143344A56595557365A36594833474F4432344C3633474F5A44222C22736F75726365223A222F6B6572622F7269646573222C2274797065223A22726964652E66696E6973686564222C227375626A656374223A2231222C2274696D65223A22323032362D31322D32355430363A35363A33352E3839365A222C2264617461636F6E74656E7474797065223A226170706C69636174696F6E2F6A736F6E222C2264617461223A7B22726964655F6964223A2231222C227374617465223A2266696E6973686564222C2270617373656E6765725F6964223A372C226472697665725F6964223A322C227069636B7570223A7B226C6174223A34302E37352C226C6F6E223A2D37332E39397D2C2264726F706F6666223A7B226C6174223A34302E37362C226C6F6E223A2D37332E39387D2C2263757272656E6379223A22555344222C22657374696D617465645F66617265223A22352E3939222C2266617265223A22352E3030222C2264697374616E63655F6D223A302C226475726174696F6E5F7365636F6E6473223A312C227265717565737465645F6174223A22323032362D31322D32355430363A35363A33342E3336375A222C226F666665725F657870697265735F6174223A6E756C6C2C2261636365707465645F6174223A22323032362D31322D32355430363A35363A33352E3831375A222C22737461727465645F6174223A22323032362D31322D32355430363A35363A33352E3835355A222C22656E6465645F6174223A22323032362D31322D32355430363A35363A33352E3839365A222C2263616E63656C6C65645F6279223A6E756C6C2C2276657273696F6E223A347D7D', X'6170706C69636174696F6E2F636C6F75646576656E74732B6A736F6E', X'747970653D726964652E66696E6973686564', X'31', '2026-12-25 06:56:35.908567', '0', '2026-12-25 06:56:35.908567', '0', 'A');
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
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'approved', '0', '1', '2026-12-25 06:56:30.052746', '0', '2026-12-25 06:56:30.052746', '0', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'shop', 'approved', '4', '1', '2026-12-25 06:56:35.298101', '4', '2026-12-25 06:56:35.317611', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'rival', 'approved', '5', '1', '2026-12-25 06:56:35.370949', '5', '2026-12-25 06:56:35.386755', '1', 'A');
INSERT INTO mq_registed_app (`id`, `app_id`, `state`, `owner_id`, `owner_active`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'applicant', 'pending', '4', '1', '2026-12-25 06:56:35.472695', '4', '2026-12-25 06:56:35.472695', '4', 'A');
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
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('1', 'kerb', 'rides', '0', '168', 'ready', '0', '2026-12-25 06:56:32.949706', '0', '2026-12-25 06:56:33.062598', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('2', 'kerb', 'catalog', '0', '168', 'ready', '0', '2026-12-25 06:56:32.959789', '0', '2026-12-25 06:56:33.156381', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('3', 'kerb', 'orders', '0', '168', 'ready', '0', '2026-12-25 06:56:32.971001', '0', '2026-12-25 06:56:33.278520', '0', 'A');
INSERT INTO mq_topic_info (`topic_id`, `app_id`, `topic_name`, `is_open`, `retention_hours`, `table_state`, `purge_after`, `create_time`, `create_user_id`, `last_update_time`, `last_update_user_id`, `status`) VALUES ('4', 'shop', 'news', '0', '168', 'ready', '0', '2026-12-25 06:56:35.501244', '0', '2026-12-25 06:56:35.583887', '0', 'A');
CREATE TABLE `mq_topic_template` (
  `message_id` bigint NOT NULL AUTO_INCREMENT,
  `app_id` varchar(64) COLLATE utf8mb4_bin NOT NULL,
  `topic_id` bigint NOT NULL,
  `content` mediumblob NOT NULL,
  `content_type` varbinary(255) NOT NULL,
  `attributes` varbinary(4096) NOT NULL COMMENT 'query-encoded',
  `ordering_key` varbinary(255) NOT NULL,
  `create_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `create_user_id` bigint NOT NULL DEFAULT '0',
  `last_update_time` datetime(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6),
  `last_update_user_id` bigint NOT NULL DEFAULT '0',
  `status` enum('A','X') COLLATE utf8mb4_bin NOT NULL DEFAULT 'A',
  PRIMARY KEY (`message_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
SET foreign_key_checks = 1;
