package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"bulla/internal/command/rulebook"
	"bulla/internal/telemetry"
	"bulla/manifests"
)

func rulesCommand() *cobra.Command {
	cmd := listRulesCommand()
	cmd.Use, cmd.Short = "rules", "List, add and remove rules, or answer for the seams that calls crossed"
	cmd.Long = `A rule states what a server leaves unsaid, such as that a field is in cents. Rules are in your own
bulla.yaml, in the one at a project's top, and in configs. A running proxy applies a change to its
next call. Alone, this command lists them.`
	cmd.Example = `  bulla rules
  bulla rules add --server books --argument amount --convention dollars
  bulla rules remove 2
  bulla rules review`
	cmd.AddCommand(listRulesCommand(), addRuleCommand(), removeRuleCommand(), reviewRulesCommand())
	return cmd
}

func listRulesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the rules that apply here, and what bulla has learned", Args: cobra.NoArgs}
	format, configs := cmd.Flags().String("format", "text", "text or json"), configsFlag(cmd)
	completeWith(cmd, "format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		book, err := rulebook.Open(*configs)
		switch {
		case err != nil:
			return badInput(err)
		case *format == "text":
			return book.WriteText(cmd.OutOrStdout())
		case *format == "json":
			return book.WriteJSON(cmd.OutOrStdout())
		}
		return badInput(fmt.Errorf("--format is text or json, not %q", *format))
	}
	return cmd
}

func addRuleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add [RULE]",
		Short: "Add a rule, given by flags or as JSON",
		Example: `  bulla rules add --server books --tool record --argument amount --convention dollars
  bulla rules add --project --timezone Europe/Berlin
  bulla rules add '{"server": "books", "argument": "reference", "ignore": true}'`,
		Args: atMostOne("RULE"),
	}
	given, project, packs := ruleFlags(cmd), projectFlag(cmd), packFlag(cmd)
	add := func(args []string) (err error) {
		rule := *given
		switch {
		case len(args) == 1 && rule != manifests.Rule{}:
			return errors.New("give a rule by flags or as an argument, not both")
		case len(args) == 1:
			rule, err = rulebook.Parse(args[0])
		}
		pack, errPack := manifests.Load(*packs...)
		file, errFile := rulebook.File(*project)
		if err := errors.Join(err, errPack, errFile); err != nil {
			return err
		}
		if rule, err = rulebook.Complete(pack, rule); err != nil {
			return err
		}
		return rulebook.Add(cmd.OutOrStdout(), file, rule)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error { return badInput(add(args)) }
	return cmd
}

func removeRuleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove [NUMBER...]",
		Short: "Remove rules or lessons, by their numbers in the list or by flags that they must match",
		Example: `  bulla rules remove 2 5
  bulla rules remove --server books --argument amount`,
	}
	pattern, configs := ruleFlags(cmd), configsFlag(cmd)
	remove := func(args []string) error {
		if (len(args) == 0) == (*pattern == manifests.Rule{}) {
			return errors.New(`give either numbers, as "bulla rules" lists them, or flags such as --server`)
		}
		book, err := rulebook.Open(*configs)
		if err != nil {
			return err
		}
		var numbers []int
		for _, arg := range args {
			n, err := strconv.Atoi(arg)
			if err != nil {
				return fmt.Errorf(`%q is not a number; "bulla rules" lists them`, arg)
			}
			numbers = append(numbers, n)
		}
		if len(args) == 0 {
			if numbers = book.Select(*pattern); len(numbers) == 0 {
				return errors.New("nothing matches those flags")
			}
		}
		return book.Remove(cmd.OutOrStdout(), numbers)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error { return badInput(remove(args)) }
	return cmd
}

func reviewRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review [LOG]",
		Short: "Ask about the seams that calls have crossed, and add each answer as a rule",
		Long: `Read a telemetry log, and ask for the conventions that its calls needed and nobody states, starting
with the seam that was crossed most often. Without LOG, read the one that "bulla report" reads.`,
		Args: atMostOne("LOG"),
	}
	since, project, packs, configs := sinceFlag(cmd), projectFlag(cmd), packFlag(cmd), configsFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		history, errLog := readLog(args, func(path string) (*telemetry.History, error) { return telemetry.ReadHistory(path, *since) })
		book, errBook := rulebook.Open(*configs)
		pack, errPack := manifests.Load(*packs...)
		file, errFile := rulebook.File(*project)
		if err := errors.Join(errLog, errBook, errPack, errFile); err != nil {
			return badInput(err)
		}
		review := rulebook.Review{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), Pack: pack, File: file}
		return review.Run(book, history.Entries)
	}
	return cmd
}

// ruleFlags adds a flag for each key of a rule.
func ruleFlags(cmd *cobra.Command) *manifests.Rule {
	rule, flags := new(manifests.Rule), cmd.Flags()
	flags.StringVar(&rule.Server, "server", "", "the server's `NAME`; all if left out")
	flags.StringVar(&rule.Tool, "tool", "", "the tool's `NAME`, as its server spells it; all if left out")
	flags.StringVar(&rule.Argument, "argument", "", "the `PATH` of an argument, such as lines[].total")
	flags.StringVar(&rule.Result, "result", "", "the `PATH` of a field in the result")
	flags.StringVar(&rule.Dimension, "dimension", "", "the dimension's `NAME`, such as amount_unit")
	flags.StringVar(&rule.Convention, "convention", "", "the convention's `NAME`, such as cents")
	flags.BoolVar(&rule.Ignore, "ignore", false, "the field is not checked")
	flags.StringVar(&rule.Timezone, "timezone", "", "the `ZONE` of times that carry none")
	flags.StringVar(&rule.HostFolder, "host-folder", "", "a `FOLDER` that the server sees under another path")
	flags.StringVar(&rule.ContainerFolder, "container-folder", "", "that other `PATH`")
	return rule
}

func projectFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("project", false, "write to the bulla.yaml at this project's top, and not to your own")
}

func configsFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("config", nil, "count the rules of the config `FILE`, in place of the clients' own (repeatable)")
}
