package ui

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestEveryFormThatPostsIsDrawnByPostForm(t *testing.T) {
	// A method that is computed could be "post" too.
	posts := regexp.MustCompile(`(?i)method=("post"|'post'|post|\{)`)
	files, err := filepath.Glob("../*/*.templ")
	if err != nil {
		t.Fatal(err)
	}
	var posting []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if posts.Match(source) {
			posting = append(posting, file)
		}
	}
	if len(posting) != 1 || filepath.ToSlash(posting[0]) != "../ui/postform.templ" {
		t.Errorf("%v write a form that posts. Only postform.templ may: use @ui.PostForm, which gives the form its id.", posting)
	}
}
