package report

import (
	"bytes"
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"bulla/babel/internal/bench"
	"bulla/babel/internal/instance"
	"bulla/babel/internal/judge"
	"bulla/babel/internal/live"
)

// The colours are Okabe and Ito's, which colour-blind readers can tell apart.
var (
	blue      = color.RGBA{0, 114, 178, 255}
	sky       = color.RGBA{86, 180, 233, 255}
	purple    = color.RGBA{204, 121, 167, 255}
	orange    = color.RGBA{230, 159, 0, 255}
	vermilion = color.RGBA{213, 94, 0, 255}
	green     = color.RGBA{0, 158, 115, 255}
	grey      = color.Gray{150}
)

// series is a method in a plot.
type series struct {
	method string
	color  color.Color
	shape  draw.GlyphDrawer
}

var drawn = []series{
	{"bulla", blue, draw.CircleGlyph{}},
	{"bulla_untuned", sky, draw.RingGlyph{}},
	{"weighted_size", orange, draw.PlusGlyph{}},
	{"whole_field", orange, draw.PlusGlyph{}},
	{"fitted_distance", purple, draw.PlusGlyph{}},
	{"structural_sheaf", vermilion, draw.BoxGlyph{}},
	{"cycle_plain", green, draw.PyramidGlyph{}},
	{"bounded_depth_8", grey, draw.CrossGlyph{}},
}

// truths are the panels of the benchmark's plots.
var truths = []struct {
	title string
	of    func(judge.Result) judge.Breakdown
}{
	{"Executed error", func(r judge.Result) judge.Breakdown { return r.Executed }},
	{"The paper's holonomy (circular)", func(r judge.Result) judge.Breakdown { return r.Holonomy }},
}

// PredictionPlot draws each family's Spearman correlation, as a PNG.
func PredictionPlot(r *bench.Results) ([]byte, error) {
	const width = 9.5
	var panels [][]*plot.Plot
	for _, truth := range truths {
		p := newPlot(truth.title, "", "Spearman correlation")
		predictors := slices.DeleteFunc(slices.Clone(drawn), func(d series) bool { return truth.of(r.Of(d.method)).Overall.A == nil })
		for i, d := range predictors {
			var values plotter.Values
			for _, family := range r.Families {
				values = append(values, truth.of(r.Of(d.method)).Families[family].A.Spearman)
			}
			bars, err := plotter.NewBarChart(values, width)
			if err != nil {
				return nil, err
			}
			bars.Color, bars.LineStyle.Width, bars.Offset = d.color, 0, width*(vg.Length(i)-vg.Length(len(predictors)-1)/2)
			p.Add(bars)
			p.Legend.Add(d.method, bars)
		}
		p.NominalX(r.Families...)
		p.X.Max += 2.2 // room for the legend
		p.Y.Max, p.Legend.Top = 1, true
		panels = append(panels, []*plot.Plot{p})
	}
	return render(panels, 6*vg.Inch)
}

// FrontierPlot draws the error removed at each budget, as a PNG.
func FrontierPlot(r *bench.Results) ([]byte, error) {
	var row []*plot.Plot
	for _, truth := range truths {
		p := newPlot(truth.title, "budget K (bridges)", "error removed (%)")
		var ticks plot.ConstantTicks
		for _, k := range instance.Budgets {
			ticks = append(ticks, plot.Tick{Value: float64(k), Label: strconv.Itoa(k)})
		}
		for _, d := range drawn {
			c := truth.of(r.Of(d.method)).Overall.C
			if c == nil {
				continue
			}
			var frontier plotter.XYs
			for i, k := range instance.Budgets {
				frontier = append(frontier, plotter.XY{X: float64(k), Y: 100 * c.Reduction[i]})
			}
			line, points, err := plotter.NewLinePoints(frontier)
			if err != nil {
				return nil, err
			}
			line.Color, line.Width, points.Color, points.Shape = d.color, 1.5, d.color, d.shape
			p.Add(line, points)
			p.Legend.Add(d.method, line, points)
		}
		p.X.Tick.Marker, p.Y.Min, p.Y.Max = ticks, -100, 100
		p.Legend.Top, p.Legend.Left = true, true
		row = append(row, p)
	}
	return render([][]*plot.Plot{row}, 3.8*vg.Inch)
}

// DollarPlot draws the error of each pair of clusters, with and without bulla, as a PNG.
func DollarPlot(r *live.Invoices) ([]byte, error) {
	p := newPlot("Dollar error of the ledger entry", "clusters of the parser and the settlement engine", "relative error")
	pairs := slices.Sorted(maps.Keys(r.Direct.Errors))
	slices.SortStableFunc(pairs, func(a, b string) int { return cmp.Compare(r.Direct.Errors[a], r.Direct.Errors[b]) })
	for _, way := range []struct {
		name   string
		errors map[string]float64
		glyph  draw.GlyphStyle
	}{
		{"direct", r.Direct.Errors, draw.GlyphStyle{Color: vermilion, Radius: 6, Shape: draw.SquareGlyph{}}},
		{"through bulla proxy --mode auto", r.Auto.Errors, draw.GlyphStyle{Color: blue, Radius: 3, Shape: draw.CircleGlyph{}}},
	} {
		var errors plotter.XYs
		for i, pair := range pairs {
			errors = append(errors, plotter.XY{X: float64(i), Y: math.Log1p(way.errors[pair])})
		}
		points, err := plotter.NewScatter(errors)
		if err != nil {
			return nil, err
		}
		points.GlyphStyle = way.glyph
		p.Add(points)
		p.Legend.Add(way.name, points)
	}
	var ticks plot.ConstantTicks
	for _, e := range []float64{0, 0.99, 9, 99, 999, 9999} {
		ticks = append(ticks, plot.Tick{Value: math.Log1p(e), Label: fmt.Sprint(e)})
	}
	p.NominalX(pairs...)
	p.Y.Tick.Marker, p.Legend.Top, p.Legend.Left, p.Legend.YOffs = ticks, true, true, -8
	return render([][]*plot.Plot{{p}}, 3.6*vg.Inch)
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	for _, f := range []*font.Font{
		&p.Title.TextStyle.Font, &p.Legend.TextStyle.Font,
		&p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font,
	} {
		f.Variant = "Sans"
	}
	p.Title.Padding, p.Legend.Padding, p.Legend.TextStyle.Font.Size = 6, 3, 10
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{200}
	p.Add(grid)
	return p
}

func render(panels [][]*plot.Plot, height vg.Length) ([]byte, error) {
	const pad = 10
	image := vgimg.New(10*vg.Inch, height)
	tiles := draw.Tiles{Rows: len(panels), Cols: len(panels[0]), PadX: 2 * pad, PadY: 2 * pad, PadTop: pad, PadBottom: pad, PadLeft: pad, PadRight: pad}
	for i, row := range plot.Align(panels, tiles, draw.New(image)) {
		for j, canvas := range row {
			panels[i][j].Draw(canvas)
		}
	}
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: image}.WriteTo(&out)
	return out.Bytes(), err
}
