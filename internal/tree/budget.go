package tree

import (
	"cmp"
	"fmt"

	"github.com/componentconfig/componentconfig/diag"
)

const (
	// textsPerFile is how many times FileBytes a file and its embedded texts may hold together. An embedded
	// text is counted once as part of the file and once by itself, and perhaps once more in a packed form.
	textsPerFile = 4
	// A file may embed freeTexts texts, and one more for each bytesPerText of its own size. Only
	// aliases of texts that hold aliases can fit more than that into a file.
	freeTexts    = 1000
	bytesPerText = 32
	// aliasValueBytes is what a value that an alias brings costs beyond its text.
	aliasValueBytes = 64
)

// Budget holds one file and all the texts embedded in it to one set of limits. The first text that it parses is the
// file. Once a limit other than the one on depth is passed, it refuses everything. It is not safe for concurrent use.
type Budget struct {
	// OnlyYAML says that a text which starts with a brace is YAML in flow style, and not JSON.
	OnlyYAML bool

	limits Limits

	files     int
	fileBytes int // their size, without what they embed

	// What has been spent so far, by the files and the texts embedded in them.
	embedded   int // how many texts
	bytes      int
	values     int
	aliasBytes int

	refusal string // the message about the limit that was passed, if one was

	// arena is where the nodes come from. It is nil unless the file is borrowed.
	arena *arena
}

// NewBudget returns a budget of which nothing is spent.
func NewBudget(limits Limits) *Budget { return &Budget{limits: limits.orDefaults()} }

// Exceeded reports whether a limit was passed, so that nothing more can be parsed or spent.
func (b *Budget) Exceeded() bool { return b.refusal != "" }

// Spend charges text that was decoded or unpacked from the file, and returns a fault if that passes the limit.
// Parse charges the text that it is given by itself.
func (b *Budget) Spend(bytes int) *Fault {
	b.bytes += bytes
	switch {
	case b.Exceeded():
		return tooLarge(fileStart, b.refusal)
	case bytes > b.limits.FileBytes:
		return b.refuse(fileStart, "a text in the file is larger than the limit of "+byteSize(b.limits.FileBytes))
	case b.limits.ExceededBy(b.bytes):
		limit := byteSize(textsPerFile * b.limits.FileBytes)
		if b.files > 1 {
			return b.refuse(fileStart, "the config's files are together larger than the limit of "+limit)
		}
		return b.refuse(fileStart, "the file and the texts embedded in it are together larger than the limit of "+limit)
	}
	return nil
}

// spendText charges the file, or after that a text that is embedded in it.
func (b *Budget) spendText(size int) *Fault {
	if b.files == 0 {
		return b.spendFile(size)
	}
	return b.spendEmbedded(size)
}

// spendFile charges a file that is about to be parsed.
func (b *Budget) spendFile(size int) *Fault {
	b.files++
	b.fileBytes += size
	if size > b.limits.FileBytes {
		return b.refuse(fileStart, "the file is larger than the limit of "+byteSize(b.limits.FileBytes))
	}
	return b.Spend(size)
}

// spendEmbedded charges an embedded text that is about to be parsed.
func (b *Budget) spendEmbedded(size int) *Fault {
	b.embedded++
	most := freeTexts + b.fileBytes/bytesPerText
	if b.embedded > most {
		return b.refuse(fileStart, fmt.Sprintf("the file expands to more embedded texts than the limit of %d for its size", most))
	}
	return b.Spend(size)
}

// spendValue charges one value.
func (b *Budget) spendValue(at Point) *Fault {
	b.values++
	switch {
	case b.values <= b.limits.Values:
		return nil
	case b.files > 1:
		return b.refuse(at, fmt.Sprintf("the config's files together hold more than the limit of %d values", b.limits.Values))
	default:
		return b.refuse(at, fmt.Sprintf("the file holds more than the limit of %d values", b.limits.Values))
	}
}

// spendAlias charges a key or a value that the alias at a point brings.
func (b *Budget) spendAlias(at Point, text string) *Fault {
	b.aliasBytes += aliasValueBytes + len(text)
	if b.aliasBytes > b.limits.AliasBytes {
		return b.refuse(at, "aliases expand to more than the limit of "+byteSize(b.limits.AliasBytes))
	}
	return nil
}

// checkDepth refuses a map or a list that lies in too many others.
func (b *Budget) checkDepth(at Point, depth int) *Fault {
	if depth >= b.limits.Depth {
		return b.tooDeep(at)
	}
	return nil
}

func (b *Budget) tooDeep(at Point) *Fault {
	return tooLarge(at, fmt.Sprintf("values nest deeper than the limit of %d levels", b.limits.Depth))
}

// refuse ends the budget. The first reason is the one that stays.
func (b *Budget) refuse(at Point, message string) *Fault {
	b.refusal = cmp.Or(b.refusal, message)
	return tooLarge(at, b.refusal)
}

func tooLarge(at Point, message string) *Fault {
	return &Fault{Code: diag.TooLarge, At: at, Message: message}
}

func byteSize(n int) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
