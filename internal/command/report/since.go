package report

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

var daysOrWeeks = regexp.MustCompile(`^(\d{1,4})([dw])$`)

// ParseSince reads a moment: a span before now (90m, 12h, 7d, 2w), a local date with or without a
// time, or an RFC 3339 time.
func ParseSince(text string, now time.Time) (time.Time, error) {
	if m := daysOrWeeks.FindStringSubmatch(text); m != nil {
		days, _ := strconv.Atoi(m[1]) // at most four digits
		if m[2] == "w" {
			days *= 7
		}
		return now.AddDate(0, 0, -days), nil
	}
	if span, err := time.ParseDuration(text); err == nil && span >= 0 {
		return now.Add(-span), nil
	}
	for _, layout := range []string{time.DateOnly, timeLayout, time.DateTime, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("give a span such as 12h or 7d, or a date such as %s", now.Format(time.DateOnly))
}
