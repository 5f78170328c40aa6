package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/hcp-holdfast/holdfast/internal/engine/catalog"
)

// Milliseconds is the layout of a time in UTC that can be given back as a point.
const Milliseconds = "2006-01-02T15:04:05.000Z"

// Format is the value of -o.
type Format string

// The formats of a report.
const (
	Text Format = "text"
	JSON Format = "json"
)

// AddOutputFlag registers -o.
func AddOutputFlag(cmd *cobra.Command) *Format {
	format := Text
	cmd.Flags().VarP(&format, "output", "o", "text or json")
	return &format
}

func (f *Format) String() string { return string(*f) }

// Type implements pflag.Value.
func (*Format) Type() string { return "FORMAT" }

// Set implements pflag.Value.
func (f *Format) Set(value string) error {
	if *f = Format(strings.ToLower(value)); *f != Text && *f != JSON {
		return errors.New("the formats are text and json")
	}
	return nil
}

// Report prints value as JSON, or rows as aligned text.
func Report[T any](w io.Writer, format Format, value T, rows [][]string) error {
	if format == JSON {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = Printable(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

// Printable keeps text from a repository from steering the terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// PrintableLines is Printable for a message of several lines.
func PrintableLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Warn prints a warning.
func Warn(cmd *cobra.Command, message string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "warning:", PrintableLines(message))
}

// Size spells a number of bytes.
func Size(n int64) string {
	return humanize.Bytes(uint64(n))
}

// Backup is a backup in a JSON report.
type Backup struct {
	catalog.Manifest
	URL string `json:"url"`
}

// ReportBackup prints one that has been stored.
func ReportBackup(cmd *cobra.Command, format Format, repo catalog.Repository, m catalog.Manifest) error {
	return Report(cmd.OutOrStdout(), format, Backup{Manifest: m, URL: repo.URL(m)}, [][]string{
		{"Backup:", m.ID},
		{"Cluster:", m.Cluster},
		{"Revision:", fmt.Sprint(m.Revision)},
		{"Size:", Size(m.Size) + ", stored as " + Size(m.Object.Size)},
		{"Encryption:", Protection(m.Encryption)},
		{"URL:", repo.URL(m)},
	})
}

// Protection names the kinds of key that protect a backup.
func Protection(e catalog.Encryption) string {
	var kinds []string
	if len(e.AgeRecipients) > 0 {
		kinds = append(kinds, "age")
	}
	if e.KeyVault.KeyURL != "" {
		kinds = append(kinds, "keyvault")
	}
	if e.KMSKeyARN != "" {
		kinds = append(kinds, "kms")
	}
	if len(kinds) == 0 {
		return "none"
	}
	return strings.Join(kinds, "+")
}
