package files

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// aclWithGuest is "user::rw-, user:GUEST:rw-, group::---, mask::rw-, other::---" as the kernel stores it.
// Its mode shows as 0660, although the group has no access.
func aclWithGuest(guest uint32) []byte {
	const version, nobody = 2, ^uint32(0)
	acl := binary.LittleEndian.AppendUint32(nil, version)
	for _, entry := range []struct {
		tag, access uint16
		id          uint32
	}{
		{tag: 0x01, access: 6, id: nobody},
		{tag: 0x02, access: 6, id: guest},
		{tag: 0x04, access: 0, id: nobody},
		{tag: 0x10, access: 6, id: nobody},
		{tag: 0x20, access: 0, id: nobody},
	} {
		acl = binary.LittleEndian.AppendUint16(acl, entry.tag)
		acl = binary.LittleEndian.AppendUint16(acl, entry.access)
		acl = binary.LittleEndian.AppendUint32(acl, entry.id)
	}
	return acl
}

func setAttribute(t *testing.T, path, name string, value []byte) {
	t.Helper()
	err := unix.Setxattr(path, name, value, 0)
	if errors.Is(err, unix.ENOTSUP) {
		t.Skipf("this file system has no %s", name)
	}
	must(t, err)
}

func accessOf(t *testing.T, path string) (fs.FileMode, map[string][]byte) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	attributes, err := readAttributes(path)
	must(t, err)
	return info.Mode(), attributes
}

func TestWriteKeepsAccessAsItWas(t *testing.T) {
	for name, prepare := range map[string]func(*testing.T){
		"an ACL": func(t *testing.T) { setAttribute(t, "a", posixACL, aclWithGuest(1234)) },
		"attributes of a read-only file": func(t *testing.T) {
			setAttribute(t, "a", "user.note", []byte("mine"))
			setAttribute(t, "a", "user.empty", nil)
			setAttribute(t, "a", posixACL, aclWithGuest(1234))
			must(t, os.Chmod("a", 0o440))
		},
		"no ACL, under a default ACL": func(t *testing.T) { setAttribute(t, ".", "system.posix_acl_default", aclWithGuest(99)) },
		"an ACL, under another default ACL": func(t *testing.T) {
			setAttribute(t, "a", posixACL, aclWithGuest(1234))
			setAttribute(t, ".", "system.posix_acl_default", aclWithGuest(99))
		},
		"setuid and sticky bits": func(t *testing.T) { must(t, os.Chmod("a", 0o766|fs.ModeSetuid|fs.ModeSticky)) },
	} {
		t.Run(name, func(t *testing.T) {
			inFolderWith(t, "a")
			prepare(t)
			oldMode, oldAttributes := accessOf(t, "a")

			must(t, writeOne("a", []byte("new"), false))
			wantContent(t, "a", "new")
			mode, attributes := accessOf(t, "a")
			if mode != oldMode || !maps.EqualFunc(attributes, oldAttributes, bytes.Equal) {
				t.Errorf("got %v %q, want %v %q", mode, attributes, oldMode, oldAttributes)
			}
		})
	}
}

func TestAPrivateFileIsItsOwnersAlone(t *testing.T) {
	inFolderWith(t, "a")
	setAttribute(t, "a", "user.note", []byte("mine"))
	setAttribute(t, "a", posixACL, aclWithGuest(1234))
	setAttribute(t, ".", "system.posix_acl_default", aclWithGuest(99))
	must(t, writeOne("a", []byte("secret"), true), writeOne("new", []byte("secret"), true))

	mode, attributes := accessOf(t, "a")
	if mode != 0o600 || attributes[posixACL] != nil || string(attributes["user.note"]) != "mine" {
		t.Errorf("got %v %q", mode, attributes)
	}
	// The group's bits are the ACL's mask, so the guest gets nothing.
	if mode, _ := accessOf(t, "new"); mode != 0o600 {
		t.Errorf("the new file has mode %v", mode)
	}
}

func TestANewFileHeedsTheUmask(t *testing.T) {
	inFolderWith(t)
	defer unix.Umask(unix.Umask(0o027))
	must(t, writeOne("new", nil, false))
	if mode, _ := accessOf(t, "new"); mode != 0o640 {
		t.Errorf("got %v", mode)
	}
}

func TestWriteKeepsTheOwner(t *testing.T) {
	inFolderWith(t, "a")
	if err := os.Chown("a", 1234, 5678); err != nil {
		t.Skip("this user can't give a file away")
	}
	must(t, writeOne("a", nil, false))
	info, err := os.Stat("a")
	must(t, err)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 {
		t.Errorf("the owner is %d:%d", owner.Uid, owner.Gid)
	}
}

func TestDotDotAfterASymlinkLeadsWhereTheSystemGoes(t *testing.T) {
	inFolderWith(t, "deep/a", "deep/inner/b")
	must(t, os.Symlink("deep/inner", "link"))
	must(t, writeOne("link/../new", []byte("1"), false))
	wantContent(t, "deep/new", "1")

	link, err := filepath.Abs("link")
	must(t, err)
	t.Chdir(link)
	must(t, writeOne("../a", []byte("2"), false))
	wantContent(t, "../a", "2")
}

func writeOne(name string, data []byte, private bool) error {
	return WriteAll([]Change{{Name: name, Data: data, Private: private}})
}
