package babel

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"bulla/babel/internal/llm/ask"
	"bulla/babel/internal/llm/score"
	"bulla/babel/internal/llm/trial"
	"bulla/babel/internal/report"
	"bulla/internal/output/terminal"
)

func llmCommand() *cobra.Command {
	return group("llm", "The two papers' language-model experiments: export their trials, ask a model, score its answers",
		trialsCommand(), askCommand(), gradeCommand())
}

// keyVariable is babel's own, so that a key meant for one provider is never sent to another.
const keyVariable = "BABEL_API_KEY"

func askCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask TRIALS ANSWERS --url URL --model NAME",
		Short: "Put trials to an OpenAI-compatible endpoint, and add its answers to a file",
		Long: `Each answer is saved as it arrives. After a stop, the same command asks only what is left.
The key, if the endpoint needs one, is read from ` + keyVariable + ".",
		Example: "  babel llm ask ecology.jsonl answers.jsonl --url http://127.0.0.1:8080/v1 --model NAME",
		Args:    cobra.ExactArgs(2),
	}
	var e ask.Endpoint
	base := cmd.Flags().String("url", "", "the API's base `URL`, to which /chat/completions is added")
	cmd.Flags().StringVar(&e.Model, "model", "", "the model's `NAME` at that endpoint")
	cmd.Flags().DurationVar(&e.Timeout, "timeout", 10*time.Minute, "how long to wait for one answer")
	noTemperature := cmd.Flags().Bool("no-temperature", false, "do not ask for a temperature of 0, which some models refuse")
	atOnce := cmd.Flags().Uint8("parallel", 4, "ask `N` trials at a time")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if e.URL, err = url.Parse(*base); err != nil || !slices.Contains([]string{"http", "https"}, e.URL.Scheme) {
			return errors.New("--url must begin with http:// or https://, as in http://127.0.0.1:8080/v1")
		}
		if e.Model == "" {
			return errors.New("--model must name a model")
		}
		if e.Key = os.Getenv(keyVariable); !*noTemperature {
			e.Temperature = new(0.0)
		}
		return askAll(cmd, e, args[0], args[1], max(int(*atOnce), 1))
	}
	return cmd
}

func askAll(cmd *cobra.Command, e ask.Endpoint, trialsPath, answersPath string, atOnce int) error {
	trials, err := load(trialsPath, trial.Read)
	if err != nil {
		return err
	}
	journal, err := ask.Open(answersPath, e.Model, trials)
	if err != nil {
		return err
	}
	var printing sync.Mutex
	err = ask.Run(cmd.Context(), e, trials, journal, atOnce, func(t trial.Trial) {
		printing.Lock()
		defer printing.Unlock()
		cmd.PrintErrf("%d of %d: %s\n", journal.Len(), len(trials), terminal.Line(t.ID))
	})
	done := fmt.Sprintf("%d of %d trials are answered in %s", journal.Len(), len(trials), answersPath)
	if err = errors.Join(err, journal.Close()); err != nil {
		return failed(fmt.Errorf("%w\n%s; the same command asks the rest", err, done))
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), terminal.Line(done))
	return failed(err)
}

func gradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "score TRIALS ANSWERS",
		Short:   "Score one model's answers as the papers do",
		Example: "  babel llm score ecology.jsonl answers.jsonl",
		Args:    cobra.ExactArgs(2),
	}
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		trials, err := load(args[0], trial.Read)
		if err != nil {
			return err
		}
		answers, err := load(args[1], func(r io.Reader) (*trial.Answers, error) { return trial.ReadAnswers(r, trials) })
		if err != nil {
			return err
		}
		results, err := score.Grade(trials, answers)
		if err != nil {
			return err
		}
		return format.print(cmd, results, report.Model(results))
	}
	return cmd
}
