-- +goose Up

-- Where each refund was paid. It stays NULL for what a person paid before anyone was asked.
ALTER TABLE steps ADD route text CHECK (route IN ('shop', 'provider', 'outside', 'unknown'));

-- A number of digits as refund.PlainNumber gives it, where that differs: 2004 for 002004 and for 2,004.
ALTER TABLE orders ADD plain_number text COLLATE "C" GENERATED ALWAYS AS (
    CASE WHEN number !~ '^[1-9][0-9]*$' AND number ~ '^[0-9][0-9,.'' \u00a0\u202f]*$'
    THEN regexp_replace(number, '[.,]00?$|^[^1-9]+|[^0-9]', '', 'g') END) STORED;
CREATE INDEX ON orders (plain_number, tenant) WHERE plain_number IS NOT NULL;
