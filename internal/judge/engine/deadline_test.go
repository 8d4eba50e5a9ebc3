package engine

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/judge/gate"
	"bulla/internal/judge/world"
)

// slowDisk counts its looks, and hangs at those below a mount until it is released.
type slowDisk struct {
	world.Disk
	looks    atomic.Int64
	mount    string
	released chan struct{}
}

func (d *slowDisk) Lstat(path string) (fs.FileMode, error) {
	if d.looks.Add(1); d.mount != "" && strings.HasPrefix(path, d.mount) {
		<-d.released
	}
	return d.Disk.Lstat(path)
}

const inRepository = "Path relative to the repository root"

func cloneBench(t testing.TB, d *slowDisk) (b bench, clone string) {
	project := scratchFolder(t)
	layOut(t, project, map[string]string{"shop/.git/HEAD": "ref: refs/heads/main", "shop/src/a.go": ""})
	d.Disk = world.Real().Disk
	b = newBench(t, project, func(o *Options) { o.World.Disk = d })
	b.serve("forge", field("path", "string", inRepository)+`,"rows":{"items":{"properties":{`+
		field("path", "string", inRepository)+","+field("line", "integer", "1-based")+`}}}`, "")
	return b, filepath.Join(project, "shop")
}

func pathCall(path string) Call { return Call{"forge", "t", fmt.Appendf(nil, `{"path":%q}`, path)} }

func TestAHungMountCostsOneCallItsDeadlineAndNoOtherAnything(t *testing.T) {
	_, err := loadPack()
	require.NoError(t, err)
	synctest.Test(t, func(t *testing.T) {
		disk := &slowDisk{released: make(chan struct{})}
		defer close(disk.released)
		b, clone := cloneBench(t, disk)
		disk.mount = filepath.Join(clone, "mnt")
		hung, start := pathCall(filepath.Join(disk.mount, "a.go")), time.Now()

		_, err := b.Glance(hung)
		require.ErrorIs(t, err, ErrNotAtOnce)
		assert.Zero(t, disk.looks.Load(), "a glance never touches the disk")

		failed := make(chan error)
		go func() {
			_, err := b.Judge(context.Background(), hung)
			failed <- err
		}()
		synctest.Wait()
		assert.Equal(t, gate.Advise, b.verdict(pathCall(filepath.Join(clone, "src", "a.go"))).Verdict)
		b.answer("forge", `{}`, `{"n":1}`)
		assert.Zero(t, time.Since(start))

		require.ErrorIs(t, <-failed, errDeadline)
		_, err = b.Judge(context.Background(), hung)
		require.ErrorIs(t, err, errHung)
		assert.Equal(t, Deadline, time.Since(start), "only the first call waits")
	})
}

func TestALoopOfLinksCostsFewLooks(t *testing.T) {
	disk := new(slowDisk)
	b, clone := cloneBench(t, disk)
	require.NoError(t, os.Symlink("loop", filepath.Join(clone, "loop")))
	j := b.verdict(pathCall(clone + strings.Repeat("/loop", 700)))
	assert.Nil(t, j.Arguments)
	assert.Less(t, disk.looks.Load(), int64(100))
}

// rows returns a call with so many rows, each with a path and a line to mend, after the result that gave them.
func rows(t testing.TB, n int) (bench, Call) {
	b, clone := cloneBench(t, new(slowDisk))
	b.serve("lint", "", `"rows":{"items":{"properties":{`+field("line", "integer", "0-based")+`}}}`)
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf(`{"path":"%s/src/f%d.go","line":%d}`, clone, i, 1001+7*i)
	}
	arguments := `{"rows":[` + strings.Join(all, ",") + `]}`
	b.answer("lint", `{}`, arguments)
	return b, Call{"forge", "t", []byte(arguments)}
}

func TestAllocationsAreLinearInRows(t *testing.T) {
	cost := func(n int) float64 {
		b, call := rows(t, n)
		return testing.AllocsPerRun(1, func() {
			j, err := b.judge(call, new(scratch), b.opts.World.Disk)
			require.NoError(t, err)
			require.Len(t, j.Findings, 2*n)
		})
	}
	assert.Less(t, cost(1000), 11*cost(100))
}

func BenchmarkRows(b *testing.B) {
	for _, n := range []int{400, 4000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			bench, call := rows(b, n)
			for b.Loop() {
				if j, err := bench.judge(call, new(scratch), bench.opts.World.Disk); err != nil || j.Verdict != gate.Advise {
					b.Fatal(j.Verdict, err)
				}
			}
		})
	}
}
