-- +goose Up

-- What a step pays in, if that is not money. The books keep credit and goods apart from cash.
ALTER TABLE steps ADD means text CHECK (means IN ('store_credit', 'goods'));
ALTER TABLE ledger ADD means text CHECK (means IN ('store_credit', 'goods'));

-- +goose StatementBegin
-- A step that has become paid is a refund, and one that has stopped being so is a reversal.
-- A mail address or a tracking number is left out, since it could never be erased from here.
CREATE OR REPLACE FUNCTION book_steps() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    WITH paid AS (
        SELECT tenant, action_id, n, 1 AS sign, refunds, currency, means, via, reference
        FROM after WHERE state = 'succeeded' AND refunds IS NOT NULL
        UNION ALL SELECT tenant, action_id, n, -1, refunds, currency, means, via, reference
        FROM before WHERE state = 'succeeded' AND refunds IS NOT NULL),
    changed AS (
        SELECT tenant, action_id, n, min(sign) AS sign, min(refunds) AS refunds, min(currency) AS currency,
            min(means) AS means, min(via) AS via, min(reference) AS reference
        FROM paid GROUP BY tenant, action_id, n HAVING count(*) = 1),
    dated AS MATERIALIZED (SELECT tenant, now_in_the_open_month(tenant) AS at FROM changed GROUP BY tenant)
    INSERT INTO ledger (tenant, at, kind, action_id, n, amount, currency, means, via, reference)
    SELECT tenant, at, CASE WHEN sign > 0 THEN 'refund' ELSE 'reversal' END, action_id, n, sign * refunds, currency,
        means, via, CASE WHEN reference NOT LIKE '%@%' AND means IS DISTINCT FROM 'goods' THEN reference END
    FROM changed JOIN dated USING (tenant) ORDER BY action_id, n;
    RETURN NULL;
END $$;
-- +goose StatementEnd
