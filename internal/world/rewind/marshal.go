package rewind

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"reflect"

	"github.com/thicket/thicket/internal/world/codec"
)

// Marshaler is what a save takes for one.
type Marshaler = codec.Marshaler

// shortcut is a quicker way with a Marshaler of Thicket's own.
type shortcut struct {
	keep func(Marshaler, *Image)
	hash func(Marshaler, *Hasher) uint64
}

var shortcuts = map[reflect.Type]shortcut{}

// Shortcut says how to copy and to hash an M without marshalling it. It is for a package's init.
func Shortcut[M Marshaler](keep func(M, *Image), hash func(M, *Hasher) uint64) {
	shortcuts[reflect.TypeFor[M]()] = shortcut{
		func(m Marshaler, im *Image) { keep(m.(M), im) },
		func(m Marshaler, h *Hasher) uint64 { return hash(m.(M), h) },
	}
}

func appendState(to []byte, m Marshaler) ([]byte, error) {
	if appender, ok := m.(encoding.BinaryAppender); ok {
		return appender.AppendBinary(to)
	}
	state, err := m.MarshalBinary()
	return append(to, state...), err
}

type marshals struct {
	values        []marshaled
	data, scratch []byte
}

type marshaled struct {
	Marshaler
	size int
}

func (all *marshals) clear() { all.values, all.data = all.values[:0], all.data[:0] }

// KeepMarshaled copies a value by way of its own methods.
func (im *Image) KeepMarshaled(m Marshaler) {
	if quick, ok := shortcuts[reflect.TypeOf(m)]; ok {
		quick.keep(m, im)
		return
	}
	all := &im.marshals
	if data, err := appendState(all.data, m); err != nil {
		im.err = fmt.Errorf("%T: %w", m, err)
	} else {
		all.values, all.data = append(all.values, marshaled{m, len(data) - len(all.data)}), data
	}
}

func (all *marshals) restore() (failures error) {
	data := all.data
	for _, m := range all.values {
		var err error
		if all.scratch, err = appendState(all.scratch[:0], m.Marshaler); err != nil || !bytes.Equal(all.scratch, data[:m.size]) {
			if err = m.UnmarshalBinary(data[:m.size:m.size]); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%T: %w", m.Marshaler, err))
			}
		}
		data = data[m.size:]
	}
	return failures
}

// Marshaled hashes a value by way of its own methods. All that fail to marshal are alike.
func (h *Hasher) Marshaled(m Marshaler) uint64 {
	if quick, ok := shortcuts[reflect.TypeOf(m)]; ok {
		return quick.hash(m, h)
	}
	var err error
	if h.scratch, err = appendState(h.scratch[:0], m); err != nil {
		return 0
	}
	return Bytes(h.scratch)
}
