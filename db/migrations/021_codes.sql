-- +goose Up

-- A detail or a problem is a words.Text: a code with arguments, or a JSON string for the sentences stored so far.
-- The detail of a ticket that waits for an approval or a task was a bare code already.
ALTER TABLE tickets ALTER detail DROP NOT NULL, ALTER detail TYPE json USING CASE
    WHEN detail = '' THEN NULL
    WHEN why NOT IN ('approval', 'task') THEN to_json(detail)
    WHEN detail IN ('refund', 'void') THEN '{"code": "next.approve_money"}'
    WHEN detail IN ('intercept', 'return', 'reminder', 'denied') THEN json_build_object('code', 'next.approve_' || detail)
    WHEN why = 'approval' THEN '{"code": "next.approve_notice"}'
    ELSE json_build_object('code', 'next.' || split_part(detail, '.', 2))
END, ALTER memory TYPE json USING replace(memory::text,
    '"label":"From before its connector was set up"', '"label":{"code":"label.first_sync"}')::json;

ALTER TABLE steps ALTER problem TYPE json USING to_json(problem);


