package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/refundry/refundry/domain/agent"
	"github.com/refundry/refundry/runtime/readers/builtin"
	"github.com/refundry/refundry/runtime/readers/learned"
)

type readerFlags struct {
	ReaderDir string `help:"Where the learned reader's base model is kept (default: ${reader_dir})." placeholder:"DIR"`
}

func (f readerFlags) dir() string { return cmp.Or(f.ReaderDir, learned.DefaultDir()) }

// reader is the agent that needs no server.
func (f readerFlags) reader() agent.Agent {
	if !learned.Base.In(f.dir()) {
		return agent.Agent{Maker: builtin.Maker{}}
	}
	return agent.Agent{Maker: learned.New(f.dir()), Slow: true}
}

type readerCmd struct {
	Install readerInstallCmd `cmd:"" help:"Get the pretrained model that the learned reader needs (480 MB)."`
}

type readerInstallCmd struct {
	readerFlags
	From string `help:"A folder with a copy of the model, for a machine that cannot download it." type:"existingdir" placeholder:"DIR" env:"-"`
	Hub  string `help:"Hugging Face, or a mirror of it." default:"https://huggingface.co" env:"HF_ENDPOINT" placeholder:"URL"`
}

func (c readerInstallCmd) Run(a *app) error {
	source := learned.Base.FromHub(a.ctx, strings.TrimRight(c.Hub, "/"))
	if c.From != "" {
		source = learned.FromFolder(c.From)
	}
	err := learned.Base.Install(c.dir(), source, func(file learned.BaseFile) io.Writer {
		a.clearProgress()
		fmt.Fprintf(a.err, "Getting %s of %s (%d MB).\n", file.Name, learned.Base.Model, file.Size/1e6)
		return progressbar.NewOptions64(file.Size, progressbar.OptionSetWriter(a.err),
			progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetVisibility(a.onTerminal()))
	})
	a.clearProgress()
	if err != nil {
		return err
	}
	fmt.Fprintf(a.out, "The learned reader is installed in %s. Restart any server that is running.\n", c.dir())
	return nil
}
