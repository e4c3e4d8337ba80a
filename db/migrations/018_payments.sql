-- +goose Up

-- A payment's key follows from what is paid, so it no longer names its action. Older keys do, and stay as they are.
ALTER TABLE steps ADD key text COLLATE "C";
ALTER TABLE steps ALTER key TYPE text COLLATE "C" USING CASE WHEN money THEN action_id || '-' || (n + 1) END;
CREATE UNIQUE INDEX one_payment_a_key ON steps (key, tenant) WHERE key IS NOT NULL;
CREATE INDEX references_by_hand ON steps (reference, tenant) WHERE money AND via = 'person' AND reference IS NOT NULL;

-- The hold that a payment was under when a person recorded it as made.
ALTER TABLE steps ADD despite text;

-- A payment that is recorded late may meet an order that has changed, or may settle one of its differences.
CREATE TRIGGER reconciled_when_recorded AFTER UPDATE ON steps FOR EACH ROW
    WHEN (NEW.money AND NEW.state = 'succeeded' AND OLD.state NOT IN ('attempted', 'succeeded'))
    EXECUTE FUNCTION reconcile_step();

-- Why a person stopped approved money.
ALTER TABLE approvals ADD stopped text;

-- The requests about an order whose tickets were closed as replaced, or as handled elsewhere.
ALTER TABLE orders ADD made_good json;

-- +goose StatementBegin
DO $$
DECLARE shop text;
BEGIN
    FOR shop IN SELECT id FROM tenants LOOP
        PERFORM set_config('app.tenant', shop, true);

        UPDATE approvals p SET stopped = 'reviewed_wrong' FROM reviews r
        WHERE p.tenant = shop AND r.tenant = shop AND r.action_id = p.id AND NOT r.sound AND p.holds;

        -- The audit record also knows the tickets that were reopened since.
        WITH closed AS (
            SELECT DISTINCT ticket_id, after AS how FROM audit
            WHERE tenant = shop AND event = 'ticket.closed' AND after IN ('replaced', 'handled_elsewhere')),
        about AS (
            SELECT t.order_id, t.id, c.how, (
                SELECT result -> 'proposal' -> 'request' -> 'lines' FROM runs
                WHERE tenant = shop AND id = t.run_id AND result -> 'proposal' ->> 'doubt' IS NULL) AS lines
            FROM closed c JOIN tickets t ON t.tenant = shop AND t.id = c.ticket_id AND t.order_id IS NOT NULL
            UNION ALL
            SELECT o.id, t.id, c.how, NULL
            FROM closed c JOIN tickets t ON t.tenant = shop AND t.id = c.ticket_id AND t.order_id IS NULL
            JOIN orders o ON o.tenant = shop AND o.email = t.sender AND o.placed_at <= t.received_at + interval '1 day')
        UPDATE orders o SET made_good = m.list
        FROM (SELECT order_id, json_agg(json_build_object('ticket', id, 'how', how, 'lines', lines) ORDER BY id) AS list
              FROM about GROUP BY order_id) m
        WHERE o.tenant = shop AND o.id = m.order_id;
    END LOOP;
    PERFORM set_config('app.tenant', '', true);
END $$;
-- +goose StatementEnd
