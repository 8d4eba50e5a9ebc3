package babel

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bulla/babel/internal/report"
)

// load reads a file, and names it in any error.
func load[T any](path string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return value, err
	}
	defer file.Close()
	if value, err = read(file); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

// save renders a value into a file, and makes its folder if need be.
func save[T any](dir, name string, render func(T) ([]byte, error), value T) error {
	data, err := render(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), data, 0o666)
}

func pageFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("page", "", "also replace the tables in this Markdown `FILE`")
}

// update replaces the tables in a page, if one is named.
func update(path string, tables []*report.Table) error {
	if path == "" {
		return nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	page, err := report.Splice(string(old), tables)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.WriteFile(path, []byte(page), 0o666)
}
