package login

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// openPage starts a browser, if there is one. The page's address has been printed in any case.
func openPage(page string) {
	if words := browserCommand(page); words != nil {
		go func() { _ = exec.Command(words[0], words[1:]...).Run() }() // A browser that was not yet running outlives the program.
	}
}

// browserCommand returns the command that opens a page, or nil. No shell reads the page's address.
func browserCommand(page string) []string {
	for _, choice := range filepath.SplitList(os.Getenv("BROWSER")) {
		if words := chosenCommand(choice, page); words != nil {
			return words
		}
	}
	switch {
	case os.Getenv("BROWSER") != "", os.Getenv("SSH_CONNECTION") != "":
		return nil
	case runtime.GOOS == "darwin":
		return []string{"open", page}
	case runtime.GOOS == "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler", page}
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "":
		return []string{"xdg-open", page}
	}
	return nil
}

// chosenCommand reads one entry of BROWSER: a program, or a program and arguments, with %s for the page.
func chosenCommand(choice, page string) []string {
	if _, err := exec.LookPath(choice); err == nil {
		return []string{choice, page}
	}
	words := strings.Fields(choice)
	if len(words) == 0 {
		return nil
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil
	}
	if i := slices.Index(words, "%s"); i > 0 {
		return slices.Replace(words, i, i+1, page)
	}
	return append(words, page)
}
