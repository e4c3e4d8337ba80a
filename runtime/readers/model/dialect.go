package model

import (
	"errors"
	"net/http"
	"regexp"

	"github.com/sashabaranov/go-openai"
)

// dialect is the ways in which a server departs from the plain request. Each is learnt from its first refusal.
type dialect uint32

const (
	// objectOnly servers, such as DeepSeek, take json_object and not json_schema.
	objectOnly dialect = 1 << iota
	// noTools models get the evidence packet alone.
	noTools
	// completionTokens is OpenAI's newer name for max_tokens.
	// Ollama and DeepSeek ignore it, so it is never tried first.
	completionTokens
)

func (d dialect) adapt(request openai.ChatCompletionRequest) openai.ChatCompletionRequest {
	if d&objectOnly != 0 {
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type: openai.ChatCompletionResponseFormatTypeJSONObject,
		}
	}
	if d&noTools != 0 {
		request.Tools = nil
	}
	if d&completionTokens != 0 {
		request.MaxCompletionTokens = request.MaxTokens //nolint:staticcheck // see completionTokens
		request.MaxTokens = 0                           //nolint:staticcheck // see completionTokens
	}
	return request
}

var complaints = []struct {
	words *regexp.Regexp
	means dialect
}{
	{regexp.MustCompile(`max_completion_tokens`), completionTokens},
	{regexp.MustCompile(`(?i)\btools\b|tool[ _](?:choice|use|calling)|function calling`), noTools},
	{regexp.MustCompile(`(?i)response[ _]format|json[ _]schema`), objectOnly},
}

// lesson is the change of dialect that an error calls for, after a request in dialect d. It is zero if there is none.
func (d dialect) lesson(err error) dialect {
	status := statusOf(err)
	switch {
	case errors.Is(err, openai.ErrReasoningModelMaxTokensDeprecated):
		return completionTokens &^ d
	case errors.Is(err, openai.ErrReasoningToolsRequireResponses):
		return noTools &^ d
	case status != http.StatusBadRequest && status != http.StatusUnprocessableEntity &&
		status != http.StatusInternalServerError:
		return 0
	}
	for _, complaint := range complaints {
		if d&complaint.means == 0 && complaint.words.MatchString(err.Error()) {
			return complaint.means
		}
	}
	return 0
}
