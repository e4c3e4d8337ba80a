-- +goose Up

-- A ticket could be closed, or left waiting, while its goods came back. The sweep looks once at each ticket that may
-- have been, and leaves alone those whose goods are refunded.

-- +goose StatementBegin
DO $$
DECLARE shop text;
BEGIN
    FOR shop IN SELECT id FROM tenants LOOP
        PERFORM set_config('app.tenant', shop, true);

        -- A ticket that ended in an answer, or that a person closed, is not reopened for goods that were rejected.
        UPDATE tickets t SET memory = (t.memory::jsonb || jsonb_build_object('arrivals', jsonb_build_object(
            'review', 'counted',
            'rejected', (SELECT jsonb_object_agg(l ->> 'id', l -> 'quantity') FROM json_array_elements(o.snapshot -> 'lines') l))))::json
        FROM orders o
        WHERE t.tenant = shop AND o.tenant = shop AND o.id = t.order_id
            AND t.status = 'done' AND t.why NOT IN ('never_answered', 'never_returned')
            AND o.snapshot::text || o.facts::text ~ '"status": ?"rejected"';

        UPDATE tickets t SET due_at = 'epoch'
        FROM orders o
        WHERE t.tenant = shop AND o.tenant = shop AND o.id = t.order_id
            AND t.why <> 'refunded'
            AND o.snapshot::text || o.facts::text ~ '"status": ?"(received|rejected)"';

        -- An order that was found stays with its ticket. That of an unclear request may be only a guess.
        UPDATE tickets SET memory = (memory::jsonb || '{"guessed": true}')::json WHERE tenant = shop AND why = 'unclear_request';

        -- A ticket that waits for a parcel's delivery, or for another refund, now has a due time like any other.
        UPDATE tickets SET due_at = now() + CASE why WHEN 'waiting_for_delivery' THEN interval '30 days' ELSE '1 day' END
        WHERE tenant = shop AND status = 'waiting' AND due_at IS NULL;
    END LOOP;
    PERFORM set_config('app.tenant', '', true);
END $$;
-- +goose StatementEnd
