-- +goose Up

-- The shop's products, with a row for each variant.
CREATE TABLE variants (
    tenant  text NOT NULL,
    key     text COLLATE "C" NOT NULL,
    seq     bigint GENERATED ALWAYS AS IDENTITY, -- keeps sizes in the order in which the shop lists them
    product text COLLATE "C" NOT NULL,
    sku     text COLLATE "C" NOT NULL, -- in lower case, and name as it is compared
    name    text COLLATE "C" NOT NULL,
    variant jsonb NOT NULL,
    PRIMARY KEY (key, tenant)
);
CREATE INDEX ON variants (product, tenant, seq) WHERE product IS NOT NULL;
CREATE INDEX ON variants (sku, tenant) WHERE sku IS NOT NULL;
CREATE INDEX ON variants (name, tenant) WHERE name IS NOT NULL;
CALL keep_tenants_apart('variants');

ALTER TABLE tenants ADD has_catalogue boolean NOT NULL DEFAULT false;
