// Package plain puts the names of dimensions and conventions into everyday words. A name that it
// does not know, such as one from a user's pack, is shown with spaces for its underscores.
package plain

import (
	"cmp"
	"strings"
)

var dimensions = map[string]string{
	"amount_unit":     "unit of money",
	"duration_unit":   "unit of time",
	"size_unit":       "unit of size",
	"physical_unit":   "unit of measure",
	"path_convention": "kind of path",
	"timezone":        "time zone",
	"message_ts":      "form of message timestamp",
	"time_of_day":     "form of clock time",
	"rate_scale":      "scale of rates",
	"score_range":     "range of scores",
	"id_offset":       "starting number",
	"geo_order":       "order of coordinates",
	"enum_spelling":   "spelling",
	"value_type":      "type",
	"argument_name":   "name",
	"absent_value":    "way of leaving a value out",
	"identifier":      "id",
}

// conventions is keyed by a convention's name, or by dimension:name where the name alone is not enough.
var conventions = map[string]string{
	"absolute":      "an absolute path",
	"repo_relative": "a path from the repository's top",
	"relative":      "a relative path",
	"file_uri":      "a file:// URI",
	"windows":       "a Windows path",
	"wsl":           "a WSL path",
	"home":          "a path that starts with ~",
	"url":           "a URL",
	"uri_path":      "the path of a URL",

	"rfc3339":          "a date and time with its zone (RFC 3339)",
	"rfc3339_utc":      "a date and time in UTC (RFC 3339)",
	"iso_date":         "a date as YYYY-MM-DD",
	"local_datetime":   "a date and time with no zone",
	"iso8601":          "ISO 8601",
	"us_date":          "a date as MM/DD/YYYY",
	"eu_date":          "a date as DD/MM/YYYY",
	"compact_date":     "a date as YYYYMMDD",
	"rfc2822":          "a date as in e-mail",
	"http_date":        "a date as in HTTP",
	"js_date":          "a date as JavaScript prints it",
	"written_date":     "a date in words",
	"epoch_seconds":    "seconds since 1970",
	"epoch_millis":     "milliseconds since 1970",
	"epoch_micros":     "microseconds since 1970",
	"epoch_nanos":      "nanoseconds since 1970",
	"epoch_days":       "days since 1970",
	"excel_serial":     "an Excel day number",
	"whole_seconds":    "a time in whole seconds",
	"timezone:windows": "a Windows name of a zone",
	"offset":           "an offset from UTC",
	"iana":             "a zone's name, such as Europe/Paris",
	"24_hour":          "a 24-hour time",
	"12_hour":          "a 12-hour time",

	"rate_scale:decimal": "a fraction of 1",
	"percent":            "a percentage",
	"encoding:percent":   "percent-encoded text",
	"plain":              "plain text",
	"suffixed":           "a number with its unit",
	"zero_based":         "a count from 0",
	"one_based":          "a count from 1",
	"lat_lon":            "latitude first",
	"lon_lat":            "longitude first",
	"lf":                 "LF line ends",
	"crlf":               "CRLF line ends",
	"upper":              "capital letters",
	"lower":              "small letters",
	"alpha":              "a code of letters",
	"alpha2":             "a two-letter code",
	"alpha3":             "a three-letter code",
	"numeric":            "a numeric code",
	"symbol":             "a symbol",
	"name":               "a full name",

	"string":      "text",
	"json":        "JSON",
	"number":      "a number",
	"integer":     "a whole number",
	"boolean":     "true or false",
	"array":       "a list",
	"object":      "an object",
	"its members": "one of the choices that it lists",
	"its pattern": "the pattern that it gives",
	"its schema":  "what its schema allows",
}

// Dimension returns a noun for a dimension, such as "unit of money".
func Dimension(name string) string {
	return cmp.Or(dimensions[name], spaced(name), "form")
}

// Convention returns words that can follow "takes", such as "an absolute path". Alternatives that
// are parted by | are joined by "or". An unknown convention, which has no name, gives "".
func Convention(dimension, name string) string {
	names := strings.Split(name, "|")
	for i, name := range names {
		if worst, best, isScale := strings.Cut(name, ".."); isScale {
			name = "a scale from " + worst + " to " + best
		} else if places, ok := strings.CutSuffix(name, "dp"); ok && dimension == "precision" {
			name = places + " decimal places"
		}
		names[i] = cmp.Or(conventions[dimension+":"+name], conventions[name], spaced(name))
	}
	return strings.Join(names, " or ")
}

// spaced leaves the name of a zone, such as America/New_York, as it is.
func spaced(name string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return strings.ReplaceAll(name, "_", " ")
}
