package engine

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/gate"
)

// fail makes a call, and has its server answer with an error.
func (b bench) fail(tool, arguments, text string) Review {
	call := Call{"s", tool, []byte(arguments)}
	d := b.Decide(call, b.verdict(call))
	require.Contains(b.t, []Action{Forwarded, Resent}, d.Action, arguments)
	return b.Failed(context.Background(), call, d.Receipt, Failure{Text: text})
}

func reasons(findings []gate.Finding) string {
	var all []string
	for _, f := range findings {
		all = append(all, f.Reason)
	}
	return strings.Join(all, "; ")
}

func TestAnErrorIsAnsweredByOneMend(t *testing.T) {
	const fields = `"status":{"type":"string"},"timeout":{"type":"integer"},"tags":{},"note":{"type":"string"},"icon":{"type":"string"},
		"since":{"type":"string"},"page_id":{"type":"string"},"rows":{"type":"array","items":{"properties":{"tag":{"type":"string"}}}}`
	b := newBench(t, "")
	for _, c := range []struct{ tool, arguments, text, retry string }{
		{"create_job", `{"status":"","note":""}`, `400 Bad Request: status '' is not a valid value`, `{"note":""}`},
		{"create_job", `{"note":"a","timeout":null}`, `Invalid arguments: timeout must be integer`, `{"note":"a"}`},
		{"create_job", `{"note":null}`, `Input validation error: None is not of type 'string'`, `{}`},
		{"create_job", `{"tags":"[1]"}`, "1 validation error for job\ntags\n  Input should be a valid list [type=list_type, input_type=str]", `{"tags":[1]}`},
		{"create_job", `{"tags":"a","note":"b"}`, `Invalid input: [{"expected":"array","received":"string","path":["tags"]}]`, `{"tags":["a"],"note":"b"}`},
		{"create_job", `{"icon":"{\"emoji\":\"x\"}"}`, `body.icon should be an object, instead was "{\"emoji\":\"x\"}"`, `{"icon":{"emoji":"x"}}`},
		{"create_job", `{"status":"Open"}`, `Invalid status. Must be one of: open, closed or merged.`, `{"status":"open"}`},
		{"list_jobs", `{"since":"2026-03-04T10:00:00Z"}`, `since must be a Unix timestamp in seconds`, `{"since":"1772618400"}`},
		{"get_page", `{"page_id":"https://example.com/pages/p71"}`, `Invalid page_id`, `{"page_id":"p71"}`},
		{"create_job", `{"rows":[{"tag":"a"},{"tag":""}]}`, `Invalid arguments: rows.1.tag must not be empty`, `{"rows":[{"tag":"a"},{}]}`},
		{"create_job", `{"status":""}`, `{"ok":false,"error":"Request failed: the provided status is not allowed"}`, `{}`},
		{"create_job", `{"status":"Closed"}`, `Invalid status 'Closed'. Must be one of: open, closed`, `{"status":"closed"}`},
		{"list_jobs", `{"status":"Open"}`, `Cache refreshed. status must be one of: open, closed`, `{"status":"open"}`},

		// It may have run, in whole or in part.
		{"create_job", `{"status":""}`, `Invalid status: request timed out`, ""},
		{"create_job", `{"status":"","timeout":5}`, `Invalid status after a connection timeout`, ""},
		{"create_job", `{"status":""}`, `HTTP 502: invalid status`, ""},
		{"create_job", `{"status":""}`, "Traceback (most recent call last):\nValueError: invalid status", ""},
		{"create_job", `{"status":""}`, `The job was created, but its status is invalid`, ""},
		{"create_job", `{"status":""}`, `Output validation error: status must be a string`, ""},
		{"create_job", `{"rows":[{"tag":"a"},{"tag":""}]}`, `row 2: tag must not be empty`, ""},
		{"create_job", `{"status":""}`, `{"statusCode":500,"message":"status is invalid"}`, ""},
		{"create_job", `{"status":""}`, `Payment captured. Invalid status`, ""},
		{"create_job", `{"status":""}`, `Order paid; validation of status failed`, ""},
		{"create_job", `{"status":""}`, "Booking... ok\nInvalid status", ""},
		{"create_job", `{"status":""}`, `Warning: invalid status`, ""},
		{"create_job", `{"status":""}`, `{"id":"job_12","error":"invalid status"}`, ""},
		{"create_job", `{"status":"","created":"today"}`, `Job created, but its status is invalid`, ""},
		// The error does not blame it, or no mend answers the error.
		{"create_job", `{"status":""}`, `No such status page`, ""},
		{"create_job", `{"status":""}`, `{"status":400,"message":"invalid token"}`, ""},
		{"create_job", `{"status":"ajar"}`, `status must be one of: open, closed`, ""},
		{"create_job", `{"status":"","timeout":"soon"}`, `Invalid arguments: status is empty; timeout must be integer`, ""},
		{"create_job", `{"tags":["a"]}`, `Invalid arguments: tags.0 must be an object`, ""},
		// It may mean "clear it".
		{"update_job", `{"note":null}`, `Invalid arguments: note must be string`, ""},
	} {
		b.serveTool("s", `{"name":"`+c.tool+`","inputSchema":{"properties":{`+fields+`}}}`)
		r := b.fail(c.tool, c.arguments, c.text)
		assert.Equal(t, c.retry, string(r.Arguments), c.text)
		assert.Equal(t, c.retry != "", r.Action == Retried, c.text)
	}
}

func TestARelativePathIsRetriedFromTheFolderThatWasMeant(t *testing.T) {
	const demand = "Invalid filename: FILE, must be an absolute path when not in SSE mode"
	top := scratchFolder(t)
	project := filepath.Join(top, "project")
	layOut(t, top, map[string]string{"project/a.xlsx": "", "project/work/b.xlsx": "", "own/c.xlsx": "", "private/d.xlsx": ""})
	if os.Symlink(filepath.Join(top, "private"), filepath.Join(project, "link")) != nil {
		t.Skip("links cannot be made here")
	}
	for _, c := range []struct{ own, other, file, text, want string }{
		{file: "a.xlsx", want: "project/a.xlsx"},
		{file: "./new.xlsx", want: "project/new.xlsx"},
		{file: "a.xlsx", text: "Relative paths are not allowed", want: "project/a.xlsx"},
		{own: "own", file: "new.xlsx", want: "own/new.xlsx"},
		{own: "own", file: "a.xlsx", want: "project/a.xlsx"},
		{other: "project/work", file: "b.xlsx", want: "project/work/b.xlsx"},
		{other: "project/work", file: "out/new.xlsx", want: "project/work/out/new.xlsx"},
		{other: "private", file: "d.xlsx", want: "project/d.xlsx"},
		{file: "../private/d.xlsx"},
		{file: "link/d.xlsx"},
		{file: ".git/config"},
		{file: "a.xlsx", text: "Absolute paths are not allowed, and FILE is invalid"},
		{file: "a.xlsx", text: "FILE must be an absolute URL"},
	} {
		b := newBench(t, project)
		b.serveTool("s", `{"name":"t","inputSchema":{"properties":{"filepath":{"type":"string"},"sheet":{"type":"string"}}}}`)
		for server, folder := range map[string]string{"s": c.own, "files": c.other} {
			if folder != "" {
				b.SetFolders(server, []string{filepath.Join(top, folder)})
			}
		}
		r := b.fail("t", `{"filepath":"`+c.file+`","sheet":"filename"}`, strings.ReplaceAll(cmp.Or(c.text, demand), "FILE", c.file))
		if c.want == "" {
			assert.NotEqual(t, Retried, r.Action, "%+v", c)
		} else {
			assert.Equal(t, `{"filepath":"`+filepath.Join(top, c.want)+`","sheet":"filename"}`, string(r.Arguments), "%+v", c)
		}
	}
}

func TestOnlyThePathsThatAnErrorMeansAreMadeAbsolute(t *testing.T) {
	project := scratchFolder(t)
	b := newBench(t, project)
	b.serveTool("s", `{"name":"t","inputSchema":{"properties":{"local_path":{},"target_path":{},"paths":{"items":{"type":"string"}}}}}`)
	const two = `{"local_path":"a.txt","target_path":"b/c.txt"}`
	for _, c := range []struct{ arguments, text, want string }{
		{two, "Cannot copy a.txt to b/c.txt: local_path must be absolute", `{"local_path":"ROOT/a.txt","target_path":"b/c.txt"}`},
		{two, "Not an absolute path: b/c.txt", `{"local_path":"a.txt","target_path":"ROOT/b/c.txt"}`},
		{two, "Only absolute paths are supported", ""},
		{`{"paths":["a.txt","b.txt"]}`, "Not an absolute path: a.txt", `{"paths":["ROOT/a.txt","ROOT/b.txt"]}`},
		{`{"paths":["/a.txt","b.txt"]}`, "Not an absolute path: b.txt", ""},
	} {
		assert.Equal(t, c.want, strings.ReplaceAll(string(b.fail("t", c.arguments, c.text).Arguments), project, "ROOT"), c.text)
	}
}

func TestOnlyAutoRetriesAndOnlyOnce(t *testing.T) {
	call, failure := Call{"s", "t", []byte(`{"status":""}`)}, Failure{Text: "invalid status"}
	for mode, want := range map[Mode]Action{Observe: "", Advise: Explained, Auto: Retried} {
		b := newBench(t, "", func(o *Options) { o.Mode = mode })
		b.serve("s", `"status":{"type":"string"}`, "")
		r := b.Failed(context.Background(), call, nil, failure)
		assert.Equal(t, want, r.Action)
		assert.Equal(t, mode != Observe, len(r.Findings) == 1)
		assert.NotEqual(t, Retried, b.Failed(context.Background(), call, &Receipt{action: Retried}, failure).Action)
		assert.Empty(t, b.Failed(context.Background(), call, nil, Failure{Text: failure.Text, Lost: true}).Findings)
	}
}

func TestAnErrorGetsOnlyWhatItLacks(t *testing.T) {
	b := newBench(t, "")
	b.serveTool("s", `{"name":"t","inputSchema":{"required":["owner","repo"],"properties":{"owner":{},"repo":{},"id":{},"size":{"maximum":9},"tags":{"minItems":1}}}}`)
	b.answer("s", `{"owner":"a"}`, `{"items":[{"id":"ord_8f31c2d7"},{"id":"ord_11aa22bb"},{"id":"ord_11aa22bc"}]}`)
	const given = `{"owner":"a","repo":"b",`
	for _, c := range []struct{ arguments, text, want string }{
		{given + `"size":10}`, "It did not work", "size is over the maximum of 9"},
		{given + `"size":10}`, "size must be at most 9", ""},
		{given + `"size":10}`, "owner is invalid", ""},
		{given + `"tags":[]}`, "Bad request", "tags breaks its schema: minItems: got 0, want 1"},
		{given + `"size":10}`, "503 Service Unavailable", ""},
		{`{}`, "missing required parameter: owner", "repo is required, and is missing"},
		{given + `"id":"ord_8f13c2d7"}`, "Not found", "id is a slip for ord_8f31c2d7, which an earlier result gave"},
		{given + `"id":"ord_8f31c2d7"}`, "Not found", ""},
		{given + `"id":"ord_11aa22bd"}`, "Not found", ""},
	} {
		assert.Equal(t, c.want, reasons(b.fail("t", c.arguments, c.text).Findings), "%s: %s", c.arguments, c.text)
	}

	_, d := b.send("s", given+`"size":11}`)
	b.Ended(d.Receipt, Worked)
	assert.Empty(t, b.fail("t", given+`"size":12}`, "It did not work").Findings, "the server has taken such a size")
}

func TestALoopIsPointedOut(t *testing.T) {
	b := newBench(t, "")
	b.serve("s", `"sql":{}`, "")
	var repeats []int
	for _, sql := range []string{"1", "1", "1", "1", "2", "1", "1", "", "1"} {
		if sql == "" {
			b.answer("s", `{}`, `{}`)
			continue
		}
		repeats = append(repeats, b.fail("t", `{"sql":`+sql+`}`, "syntax error").Repeats)
		b.Record(Call{"s", "t", nil}, []byte(`{"content":[],"isError":true}`))
	}
	assert.Equal(t, []int{0, 0, 3, 4, 0, 0, 0, 0}, repeats)
}

// The time for each row should be the same at both sizes.
func BenchmarkSlipsInRows(b *testing.B) {
	e := newBench(b, "")
	e.serve("s", `"rows":{"items":{"required":["id"],"properties":{"id":{"type":"string"},"unitName":{},"tag":{"type":"string"}}}}`, "")
	for _, rows := range []int{200, 2000} {
		call := Call{"s", "t", []byte(`{"rows":[` + strings.Repeat(`{"id":7,"unit_name":"a/b","tag":null,"other":1},`, rows) + `{}]}`)}
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			for b.Loop() {
				j := e.verdict(call)
				e.Failed(context.Background(), Call{"s", "t", j.Arguments}, nil, Failure{Text: "Invalid arguments: rows.0.tag must be string"})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
