// Refundry is a self-hosted refund desk: the model proposes, and the runtime decides.
package main

import (
	"os"

	"github.com/refundry/refundry/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
