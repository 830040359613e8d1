package coded

import (
	"strings"

	"github.com/tway/tway/internal/lazy"
)

// MessageColumn holds what a test runner said of a failure.
const MessageColumn = OwnPrefix + "message"

var (
	headsMessages = lazy.Matcher(`(?i)message|error|exception|failure|reason|actual|observ|defect|bug|note|comment|remark`)
	headsExpected = lazy.Matcher(`(?i)expect`)
)

// Message returns what is written of how a test went: its runner's message, or
// its notes under headers such as "Error", "Actual result" and "Comments".
func (s *Suite) Message(row int) string {
	var texts, labelled []string
	for c, column := range s.Columns {
		if column.Role != Note || !headsMessages(column.Name) || headsExpected(column.Name) {
			continue
		}
		if text := strings.Join(strings.Fields(s.Text(row, c)), " "); text != "" {
			texts = append(texts, text)
			labelled = append(labelled, column.Name+": "+text)
		}
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return strings.Join(labelled, "; ")
}
