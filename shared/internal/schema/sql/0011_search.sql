-- Lets a search find the products that have changed since its index was built.
ALTER TABLE catalog_product ADD KEY by_revision (city_id, revision);
