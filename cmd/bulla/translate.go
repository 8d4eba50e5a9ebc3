package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"bulla/convention"
	"bulla/internal/judge/disk"
	"bulla/internal/judge/world"
	"bulla/manifests"
)

type translation struct {
	dimension, from, to    string
	currency, zone, folder string
}

// settledBy names the flag that states what a dimension's conversions may depend on.
var settledBy = map[string]string{"amount_unit": "currency", "date_format": "zone", "path_convention": "folder"}

func translateCommand() *cobra.Command {
	var t translation
	cmd := &cobra.Command{
		Use:   "translate --dimension D --from A --to B VALUE",
		Short: "Convert one value between two conventions, exactly",
		Long: `Print VALUE as it is written in another convention. A conversion that would round or guess
fails with exit status 1. An unknown dimension or convention gets a list of the known ones.`,
		Example: `  bulla translate --dimension amount_unit --from cents --to dollars 4599
  bulla translate --dimension timezone --from Europe/Paris --to UTC 2026-07-15T09:00:00
  bulla translate --dimension physical_unit --from fahrenheit --to celsius -- -4`,
		Args:              one("VALUE"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	packs := packFlag(cmd)
	cmd.Flags().StringVar(&t.dimension, "dimension", "", "the kind of value, such as amount_unit")
	cmd.Flags().StringVar(&t.from, "from", "", "the convention that the value is in")
	cmd.Flags().StringVar(&t.to, "to", "", "the convention to write it in")
	cmd.Flags().StringVar(&t.currency, "currency", "", "the ISO 4217 code that sets the size of a minor unit")
	cmd.Flags().StringVar(&t.zone, "zone", "", "the IANA zone of times without an offset; a date then means its midnight there")
	folderFlag(cmd, &t.folder, "folder", "the `DIR` where relative paths start (default: the clone that holds the file, or the working directory)")
	for _, flag := range []string{"dimension", "from", "to"} {
		cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return t.choices(flag, *packs), cobra.ShellCompDirectiveNoFileComp
		}))
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		pack, err := manifests.Load(*packs...)
		if err != nil {
			return badInput(err)
		}
		from, to, value, err := t.ends(pack, args[0])
		if err != nil {
			return badInput(err)
		}
		converted, err := convention.Convert(value, from, to)
		if flag, ok := settledBy[t.dimension]; ok && errors.Is(err, convention.ErrUndecided) {
			err = fmt.Errorf("%w; see --%s", err, flag)
		}
		if err != nil {
			return fmt.Errorf("no exact conversion: %w", err)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), converted)
		return err
	}
	return cmd
}

// choices returns the dimensions, or the conventions of the one that has been typed.
func (t translation) choices(flag string, packs []string) []string {
	pack, err := manifests.Load(packs...)
	if err != nil {
		return nil
	}
	if flag == "dimension" {
		return pack.Dimensions()
	}
	if d, err := pack.Dimension(t.dimension); err == nil {
		return d.Conventions()
	}
	return nil
}

func (t translation) ends(pack *manifests.Pack, value string) (from, to convention.End, _ string, err error) {
	d, err := pack.Dimension(t.dimension)
	if err != nil {
		return from, to, "", err
	}
	from = convention.End{Currency: strings.ToUpper(t.currency), Folder: t.folder, Midnight: t.zone != ""}
	if err := convention.CheckCurrency(from.Currency); err != nil {
		return from, to, "", err
	}
	if t.zone != "" {
		if from.Zone, err = convention.Zone(t.zone); err != nil {
			return from, to, "", err
		}
	}
	if t.dimension == "path_convention" && t.folder == "" {
		from.Folder, value = t.start(value)
	} else if _, err := os.Stat(t.folder); err == nil { // else it may be another system's
		from.Folder, _ = filepath.Abs(t.folder)
	}
	to = from
	var errFrom, errTo error
	from.Convention, errFrom = d.Convention(t.from)
	to.Convention, errTo = d.Convention(t.to)
	if err = cmp.Or(errFrom, errTo); err == nil && !from.Convention.Fits(value) {
		err = fmt.Errorf("%.60q is not written in %s", value, t.from)
		if from.Convention.Numeric() {
			err = fmt.Errorf("%w: give a bare number, such as 1234.5, with no symbol, space or separator", err)
		}
	}
	return from, to, value, err
}

// start returns the folder from which a relative path starts, or "", and the path as it lies under it.
func (t translation) start(path string) (folder, resolved string) {
	here, _ := os.Getwd()
	switch {
	case t.from == "home" || t.to == "home":
		folder, _ = os.UserHomeDir()
	case t.to == "repo_relative" && filepath.IsAbs(path):
		return cloneRoot(path)
	case t.from == "repo_relative" && t.to != "relative" || t.to == "repo_relative" && t.from != "relative":
		folder, _ = cloneRoot(here)
	case t.from != "repo_relative" && t.to != "repo_relative":
		folder = here
	}
	return folder, path
}

// cloneRoot returns the top of the clone that holds a path, or "", and the path as it lies under it.
func cloneRoot(path string) (root, resolved string) {
	clone, resolved := disk.NewView(world.Real().Disk).Holding(path)
	if clone == nil {
		return "", resolved
	}
	return clone.Root, resolved
}
