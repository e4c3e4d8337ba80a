package languages_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/refundry/refundry/domain/languages"
)

func keysOf(prefix string, section map[string]any) (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(section)) {
		keys = append(keys, prefix+key)
		if inner, nested := section[key].(map[string]any); nested && key != "numbers" {
			keys = append(keys, keysOf(prefix+key+".", inner)...)
		}
	}
	return keys
}

func TestEveryLanguageHasEachPhraseThatEnglishHas(t *testing.T) {
	for _, name := range []string{"notices.yaml", "figures.yaml"} {
		keys := map[languages.Code][]string{}
		languages.Load(name, func(code languages.Code, file map[string]any) (bool, error) {
			keys[code] = keysOf("", file)
			return true, nil
		})
		if len(keys) < 5 {
			t.Errorf("%s is in only %d languages", name, len(keys))
		}
		for code, own := range keys {
			if missing, unknown := lo.Difference(keys["en"], own); len(missing)+len(unknown) > 0 {
				t.Errorf("%s/%s lacks %v, and has %v besides", code, name, missing, unknown)
			}
		}
	}
}
