package ask

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/lockedfile"

	"bulla/babel/internal/jsonl"
	"bulla/babel/internal/llm/trial"
)

// Journal is a file of answers that grows by a line as each arrives, so that a stop loses none.
// It is locked while it is open.
type Journal struct {
	mu      sync.Mutex
	file    *lockedfile.File
	answers *trial.Answers
}

// Open makes the file, or takes it up where an earlier run with the same model stopped.
func Open(path, model string, trials []trial.Trial) (*Journal, error) {
	file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{file: file}
	if err := j.resume(model, trials); err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return j, nil
}

// opening is how each line that add writes begins.
var opening = fmt.Appendf(nil, `{"version":%d,"id":`, trial.Version)

func (j *Journal) resume(model string, trials []trial.Trial) error {
	data, err := io.ReadAll(io.LimitReader(j.file, jsonl.MaxFile+1))
	if err != nil {
		return err
	}
	last := data[bytes.LastIndexByte(data, '\n')+1:]
	if n := min(len(last), len(opening)); bytes.Equal(last[:n], opening[:n]) && !jsontext.Value(last).IsValid() {
		data, last = data[:len(data)-len(last)], nil // a stop cut this line short
	}
	if j.answers, err = trial.ReadAnswers(bytes.NewReader(data), trials); err != nil {
		return err
	}
	if !utf8.Valid(data) {
		return errors.New("answers can be added only to a file in UTF-8")
	}
	if found := j.answers.Model; found != "" && found != model {
		return fmt.Errorf("it holds the answers of %q: give %q a file of its own", found, model)
	}
	if err := j.file.Truncate(int64(len(data))); err != nil {
		return err
	}
	if _, err = j.file.Seek(0, io.SeekEnd); err == nil && len(last) > 0 {
		_, err = j.file.WriteString("\n")
	}
	return err
}

func (j *Journal) add(a trial.Answer) error {
	line, err := jsonl.Encode([]trial.Answer{a})
	if err != nil {
		return err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if _, err := j.file.Write(line); err != nil {
		return err
	}
	j.answers.Texts[a.ID] = *a.Text
	return nil
}

// Len counts the answers.
func (j *Journal) Len() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.answers.Texts)
}

// Close releases the file.
func (j *Journal) Close() error { return j.file.Close() }
