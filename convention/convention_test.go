package convention_test

import (
	"flag"
	"math/big"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"bulla/convention"
	"bulla/internal/parse/decimal"
	"bulla/manifests"
)

var pack *manifests.Pack

func TestMain(m *testing.M) {
	var err error
	if pack, err = manifests.Load(); err != nil || flag.Set("rapid.seed", "1") != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func end(t require.TestingT, dimension, name string) convention.End {
	d, err := pack.Dimension(dimension)
	require.NoError(t, err)
	name, context, _ := strings.Cut(name, " @")
	c, err := d.Convention(name)
	require.NoError(t, err)
	e := convention.End{Convention: c}
	switch dimension {
	case "amount_unit":
		e.Currency = context
	case "path_convention":
		e.Folder = context
	case "date_format":
		e.Zone, _ = convention.Zone(context)
	}
	return e
}

// Each row is converted there and back.
func TestConversions(t *testing.T) {
	for dimension, rows := range map[string][][4]string{
		"amount_unit": {
			{"cents", "4599", "dollars", "45.99"},
			{"minor_units @JPY", "4800", "dollars", "4800"},
			{"minor_units @KWD", "12750", "dollars", "12.75"},
			{"stripe_minor_units @ISK", "50000", "minor_units", "500"},
			{"dollars", "1.5", "basis_points", "15000"},
			{"millis", "1250", "cents", "125"},
			{"cents", "900719925474099312345", "dollars", "9007199254740993123.45"},
		},
		"date_format": {
			{"epoch_seconds", "1772442900", "rfc3339", "2026-03-02T09:15:00Z"},
			{"epoch_millis", "-1", "rfc3339", "1969-12-31T23:59:59.999Z"},
			{"epoch_days", "20501", "iso_date", "2026-02-17"},
			{"excel_serial", "46171", "iso_date", "2026-05-29"},
			{"excel_serial", "46171.75", "local_datetime", "2026-05-29T18:00:00"},
			{"excel_serial", "25569", "epoch_days", "0"},
			{"julian_day", "2451545", "rfc3339", "2000-01-01T12:00:00Z"},
			{"julian_day_number", "2451545", "iso_date", "2000-01-01"},
			{"modified_julian_day", "51544", "iso_date", "2000-01-01"},
			{"eu_date", "04/03/2026", "us_date", "03/04/2026"},
			{"DD.MM.YYYY", "29.02.2024", "compact_date", "20240229"},
			{"rfc2822", "Wed, 03 Jun 2026 16:42:07 +0200", "rfc3339", "2026-06-03T16:42:07+02:00"},
			{"dotnet_date", "/Date(1772442900000)/", "epoch_seconds", "1772442900"},
			{"local_datetime @Asia/Kathmandu", "2026-11-05T07:10:00", "rfc3339_utc", "2026-11-05T01:25:00Z"},
			{"local_datetime @America/Chicago", "2026-03-08T03:00:00", "YYYY-MM-DD HH:MM @Europe/Berlin", "2026-03-08 09:00"},
		},
		"duration_unit": {
			{"iso8601", "PT1H25M", "minutes", "85"},
			{"iso8601", "P3M", "months", "3"},
			{"suffixed", "1h30m", "seconds", "5400"},
			{"clock", "01:02:03.5", "milliseconds", "3723500"},
		},
		"size_unit":     {{"gibibytes", "20", "bytes", "21474836480"}, {"megabytes", "250", "bytes", "250000000"}},
		"rate_scale":    {{"decimal", "0.0725", "percent", "7.25"}, {"permille", "14", "basis_points", "140"}, {"suffixed", "35%", "decimal", "0.35"}},
		"score_range":   {{"1..5", "2", "5..1", "4"}, {"-1..1", "0.5", "0..100", "75"}, {"0..1", "0.25", "1..5", "2"}},
		"id_offset":     {{"zero_based", "41", "one_based", "42"}, {"thousand_based", "1007", "million_based", "1000007"}},
		"precision":     {{"full", "310.5", "2dp", "310.50"}, {"integer", "7", "4dp", "7.0000"}},
		"physical_unit": {{"fahrenheit", "68", "celsius", "20"}, {"inches", "18.5", "centimeters", "46.99"}, {"knots", "10", "kilometers_per_hour", "18.52"}},
		"encoding":      {{"plain", "øst\n", "base64", "w7hzdAo="}, {"hex", "fbefbe", "base64url", "----"}, {"plain", "a b/c", "percent", "a%20b%2Fc"}},
		"line_ending":   {{"lf", "a\nb\n", "crlf", "a\r\nb\r\n"}},
		"currency_code": {{"numeric", "036", "upper", "AUD"}, {"lower", "chf", "upper", "CHF"}},
		"country_code":  {{"alpha3", "AUT", "alpha2", "AT"}, {"numeric", "040", "name", "Austria"}, {"name", "United Kingdom", "alpha2", "GB"}, {"name", "Germany", "alpha3", "DEU"}},
		"language_code": {{"posix", "pt_BR", "bcp47", "pt-BR"}, {"iso639_3", "swe", "iso639_1", "sv"}, {"name", "Hebrew", "iso639_1", "he"}},
		"geo_order":     {{"lon_lat", "[10.7389, 59.9133, 12]", "lat_lon", "[59.9133, 10.7389, 12]"}},
		"enum_spelling": {{"title_case", "In Progress", "snake_case", "in_progress"}, {"camel_case", "inProgress", "upper_snake", "IN_PROGRESS"}},
		"value_type":    {{"string", `"{\"a\":1}"`, "json", `{"a":1}`}},
		"time_of_day":   {{"12_hour", "2:30 PM", "24_hour", "14:30"}},
		"timezone":      {{"windows", "Tokyo Standard Time", "iana", "Asia/Tokyo"}, {"Europe/Paris", "2026-07-15T09:00:00+02:00", "UTC", "2026-07-15T07:00:00Z"}},
		"path_convention": {
			{"absolute", "/home/me/Q3 résumé #1.md", "file_uri", "file:///home/me/Q3%20r%C3%A9sum%C3%A9%20%231.md"},
			{"absolute", "/home/me/shop/src/tax.py", "repo_relative @/home/me/shop", "src/tax.py"},
			{"windows", `C:\Users\me\a b.txt`, "file_uri", "file:///C:/Users/me/a%20b.txt"},
			{"windows", `\\host\share\a.txt`, "file_uri", "file://host/share/a.txt"},
			{"windows", `C:\work\shop\src\tax.py`, `repo_relative @C:\work\shop`, "src/tax.py"},
			{"windows", `D:\data`, "wsl", "/mnt/d/data"},
			{"home @/home/me", "~/notes.md", "absolute", "/home/me/notes.md"},
		},
	} {
		for _, row := range rows {
			a, b := end(t, dimension, row[0]), end(t, dimension, row[2])
			there, err := convention.Convert(row[1], a, b)
			assert.NoError(t, err, row)
			assert.Equal(t, row[3], there, row)
			back, err := convention.Convert(row[3], b, a)
			assert.NoError(t, err, row)
			assert.Equal(t, row[1], back, row)
		}
	}
}

func TestLanguagesGetTheirCurrentCodes(t *testing.T) {
	for long, short := range map[string]string{"heb": "he", "yid": "yi", "ind": "id"} {
		three, two := end(t, "language_code", "iso639_3"), end(t, "language_code", "iso639_1")
		for _, to := range []convention.End{two, end(t, "language_code", "bcp47")} {
			got, err := convention.Convert(long, three, to)
			assert.NoError(t, err)
			assert.Equal(t, short, got)
		}
		back, err := convention.Convert(short, two, three)
		assert.NoError(t, err)
		assert.Equal(t, long, back)
	}
}

func TestWhatIsNotExactIsAnError(t *testing.T) {
	for _, row := range [][5]string{
		{"amount_unit", "dollars", "12.3456", "cents", "whole number"},
		{"amount_unit", "dollars @EUR", "5", "dollars @USD", "exchange rate"},
		{"amount_unit", "minor_units", "5", "dollars", "currency"},
		{"amount_unit", "cents", "1e999999999", "dollars", "exponent"},
		{"amount_unit", "cents", strings.Repeat("9", 5000), "dollars", "at most"},
		{"duration_unit", "seconds", "100", "minutes", "no exact decimal"},
		{"duration_unit", "iso8601", "P3M", "seconds", "calendar months"},
		{"size_unit", "suffixed", "512MB", "bytes", "megabytes or mebibytes"},
		{"physical_unit", "liters", "640", "kilograms", "volume"},
		{"precision", "full", "310.5675", "2dp", "decimal places"},
		{"date_format", "rfc3339", "2026-03-02T09:15:00Z", "iso_date", "cannot hold"},
		{"date_format", "rfc3339", "2026-03-02T09:15:00.0000000001Z", "epoch_nanos", "not a valid"},
		{"date_format", "iso_date", "2026-03-02", "epoch_seconds", "no instant"},
		{"date_format", "us_date", "02/30/2026", "iso_date", "not a valid"},
		{"date_format", "excel_serial", "60", "iso_date", "starts at 61"},
		{"date_format", "epoch_seconds", "1776155415000", "rfc3339", "no time that a calendar"},
		{"date_format", "local_datetime", "2026-03-02T09:15:00", "rfc3339", "time zone"},
		{"date_format", "local_datetime @America/Chicago", "2026-03-08T02:30:00", "rfc3339", "never happens"},
		{"date_format", "local_datetime @Europe/Paris", "2026-10-25T02:30:00", "rfc3339", "happens twice"},
		{"date_format", "local_datetime @Australia/Lord_Howe", "2026-04-05T01:45:00", "rfc3339", "happens twice"},
		{"date_format", "local_datetime @Pacific/Apia", "2011-12-30T12:00:00", "rfc3339", "never happens"},
		{"encoding", "base64", "iVBORw0KGgo=", "plain", "not text"},
		{"currency_code", "symbol", "$", "upper", "not a valid"},
		{"country_code", "alpha3", "XYZ", "alpha2", "not a valid"},
		{"language_code", "bcp47", "pt-BR", "iso639_1", "no exact spelling"},
		{"path_convention", "absolute", "/home/me/shop-old/a", "repo_relative @/home/me/shop", "outside"},
		{"path_convention", "absolute", "/home/me/shop/../a", "repo_relative @/home/me/shop", "outside"},
		{"path_convention", "file_uri", "file:///a%2Fb", "absolute", "escapes"},
		{"path_convention", "file_uri", "file:///a.py#L3", "absolute", "fragment"},
		{"path_convention", "url", "s3://bucket/a", "absolute", "no local file"},
		{"timezone", "iana", "Asia/Tokyo", "UTC", "same kind"},
	} {
		_, err := convention.Convert(row[2], end(t, row[0], row[1]), end(t, row[0], row[3]))
		assert.ErrorContains(t, err, row[4], row[:2])
	}
}

var affineDimensions = []string{"amount_unit", "date_format", "duration_unit", "size_unit", "rate_scale", "score_range", "id_offset", "physical_unit"}

// A conversion either fails or is the exact affine map, comes back unchanged, and does not depend on the way taken.
func TestNumbersConvertExactly(t *testing.T) {
	converted := 0
	for _, name := range affineDimensions {
		d, err := pack.Dimension(name)
		require.NoError(t, err)
		var numeric []string
		for _, c := range d.Conventions() {
			if _, _, err := d.Affine(c, c); err == nil {
				numeric = append(numeric, c)
			}
		}
		rapid.Check(t, func(t *rapid.T) {
			pick := func(label string) convention.End {
				e := end(t, name, rapid.SampledFrom(numeric).Draw(t, label))
				e.Currency = "USD"
				return e
			}
			a, b, c := pick("a"), pick("b"), pick("c")
			n := big.NewRat(rapid.Int64Range(-1e12, 1e12).Draw(t, "n"), rapid.SampledFrom([]int64{1, 1, 100, 1000}).Draw(t, "d"))
			text, _ := decimal.Format(n)
			there, err := convention.Convert(text, a, b)
			if _, invalid := convention.Convert(text, a, a); err != nil || invalid != nil {
				return
			}
			converted++
			back, err := convention.Convert(there, b, a)
			require.NoError(t, err)
			require.Equal(t, text, back)
			if scale, offset, _ := d.Affine(a.Convention.Name(), b.Convention.Name()); !strings.Contains(a.Convention.Name()+b.Convention.Name(), "minor") {
				got, _ := decimal.Parse(there)
				require.Zero(t, got.Cmp(n.Add(n.Mul(n, scale), offset)))
			}
			onward, errOnward := convention.Convert(there, b, c)
			direct, errDirect := convention.Convert(text, a, c)
			require.Equal(t, errDirect == nil, errOnward == nil)
			require.Equal(t, direct, onward)
		})
	}
	assert.Greater(t, converted, 200)
}

func TestInstantsSurviveAnyChainOfConventions(t *testing.T) {
	names := []string{
		"epoch_seconds", "epoch_millis", "epoch_nanos", "rfc3339", "rfc3339_utc", "rfc2822", "http_date", "js_date", "dotnet_date",
		"rfc3339 @Asia/Kolkata", "local_datetime @Europe/Paris", "local_datetime @America/St_Johns", "DD/MM/YYYY HH:MM:SS @Australia/Sydney",
	}
	rapid.Check(t, func(t *rapid.T) {
		at := time.Unix(rapid.Int64Range(1e8, 4e9).Draw(t, "seconds"), 0).UTC()
		text, from := at.Format(time.RFC3339), end(t, "date_format", "rfc3339")
		for _, name := range append(rapid.SliceOfN(rapid.SampledFrom(names), 1, 5).Draw(t, "chain"), "rfc3339_utc") {
			to := end(t, "date_format", name)
			next, err := convention.Convert(text, from, to)
			if err != nil {
				require.ErrorContains(t, err, "happens twice")
				return
			}
			text, from = next, to
		}
		require.Equal(t, at.Format(time.RFC3339), text)
	})
}

func TestTextSurvivesThereAndBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.NewReplacer("\x00", "", "\r", "").Replace(rapid.String().Draw(t, "text"))
		path := "/a/" + strings.ReplaceAll(text, "/", "")
		for _, row := range [][4]string{
			{"encoding", "plain", "base64", text}, {"encoding", "plain", "base64url", text}, {"encoding", "plain", "hex", text},
			{"encoding", "plain", "percent", text}, {"line_ending", "lf", "crlf", text}, {"path_convention", "absolute", "file_uri", path},
		} {
			a, b := end(t, row[0], row[1]), end(t, row[0], row[2])
			there, err := convention.Convert(row[3], a, b)
			require.NoError(t, err)
			back, err := convention.Convert(there, b, a)
			require.NoError(t, err)
			require.Equal(t, row[3], back)
		}
	})
}

func TestBadSpecsAreRefused(t *testing.T) {
	for problem, specs := range map[string][]convention.Spec{
		"scale is zero":    {{Name: "a", Scale: "0"}},
		"not a number":     {{Name: "a", Scale: "1/0"}},
		"unknown form":     {{Name: "a", Form: "runes"}},
		"name of its own":  {{Name: "a"}, {Name: "a"}},
		"window has two e": {{Name: "a", Window: []string{"1"}}},
	} {
		_, err := convention.NewDimension("d", "", specs)
		assert.ErrorContains(t, err, problem)
	}
}
