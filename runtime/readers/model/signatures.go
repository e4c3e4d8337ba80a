package model

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"

	"github.com/samber/lo"
)

// signatures carries the extra_content of tool calls past the client library, which drops it.
// Gemini puts a thought_signature there, and refuses a tool's result unless that comes back with the call.
type signatures struct {
	// known has those of a conversation's calls, by the place of their message.
	known map[int][]json.RawMessage
	// got are those of the latest answer.
	got []json.RawMessage
}

type signaturesKey struct{}

func (s *signatures) in(ctx context.Context) context.Context {
	return context.WithValue(ctx, signaturesKey{}, s)
}

// signaturesOf finds those that a conversation has put into a call's context.
func signaturesOf(ctx context.Context) *signatures {
	s, _ := ctx.Value(signaturesKey{}).(*signatures)
	return lo.CoalesceOrEmpty(s, &signatures{})
}

// fields is a JSON object whose values stay as they were written.
type fields = map[string]json.RawMessage

func (s *signatures) addTo(request *http.Request) error {
	if len(s.known) == 0 {
		return nil
	}
	var body fields
	var messages []fields
	if err := json.NewDecoder(request.Body).Decode(&body); err != nil {
		return err
	}
	if err := json.Unmarshal(body["messages"], &messages); err != nil {
		return err
	}
	for at, extras := range s.known {
		var calls []fields
		if err := json.Unmarshal(messages[at]["tool_calls"], &calls); err != nil {
			return err
		}
		for i, call := range calls {
			if string(extras[i]) != "null" && extras[i] != nil {
				call["extra_content"] = extras[i]
			}
		}
		messages[at]["tool_calls"] = json.RawMessage(encode(calls))
	}
	body["messages"] = json.RawMessage(encode(messages))
	signed := []byte(encode(body))
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(signed)), nil }
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(signed)), int64(len(signed))
	return nil
}

func (s *signatures) takeFrom(answer []byte) {
	var completion struct {
		Choices []struct {
			Message struct {
				Calls []fields `json:"tool_calls"`
			} `json:"message"`
		} `json:"choices"`
	}
	s.got = nil
	if bytes.Contains(answer, []byte("extra_content")) && json.Unmarshal(answer, &completion) == nil {
		for _, call := range lo.FirstOrEmpty(completion.Choices).Message.Calls {
			s.got = append(s.got, call["extra_content"])
		}
	}
}
