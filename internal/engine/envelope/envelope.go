// Package envelope is the form in which cluster data is stored: compressed, and then encrypted if there is a key.
package envelope

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/hcp-holdfast/holdfast/internal/engine/codec"
	"github.com/hcp-holdfast/holdfast/internal/engine/crypt"
)

// Write puts what produce writes into an envelope on w. If produce fails, the encryption is left unfinished.
func Write(ctx context.Context, w io.Writer, compression codec.Codec, lock crypt.Lock, produce func(io.Writer) error) (seal crypt.Seal, err error) {
	finish := func() error { return nil }
	if !lock.Empty() {
		var plain io.WriteCloser
		if plain, seal, err = lock.Encrypt(ctx, w); err != nil {
			return seal, err
		}
		w, finish = plain, plain.Close
	}
	compressor, err := compression.NewWriter(w)
	if err != nil {
		return seal, err
	}
	// The compressor is closed after a failure too, which is what ends its workers.
	if err := cmp.Or(produce(compressor), compressor.Close()); err != nil {
		return seal, err
	}
	return seal, finish()
}

// Read tells r's formats from its first bytes, and reads it to its end. consume must read all the content, and bound it.
func Read(ctx context.Context, r io.Reader, keys crypt.Keyring, seal crypt.Seal, consume func(io.Reader) error) error {
	return read(ctx, r, keys, seal, codec.Detect, consume)
}

// ReadShort is Read for one of many small envelopes.
func ReadShort(ctx context.Context, data []byte, keys crypt.Keyring, seal crypt.Seal, consume func(io.Reader) error) error {
	return read(ctx, bytes.NewReader(data), keys, seal, func(head []byte) codec.Codec { return codec.Detect(head).Frugal() }, consume)
}

func read(ctx context.Context, r io.Reader, keys crypt.Keyring, seal crypt.Seal, detect func(head []byte) codec.Codec, consume func(io.Reader) error) error {
	stream := bufio.NewReader(r)
	if head, _ := stream.Peek(len(crypt.Magic)); string(head) == crypt.Magic {
		plain, err := keys.Decrypt(ctx, stream, seal)
		if err != nil {
			return err
		}
		stream = bufio.NewReader(plain)
	} else if seal.Encrypted() {
		return errors.New("it was encrypted, and does not start like an age file")
	}
	head, err := stream.Peek(codec.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	decompressor, err := detect(head).NewReader(stream)
	if err != nil {
		return err
	}
	defer decompressor.Close()
	if err := consume(decompressor); err != nil {
		return err
	}
	if _, err := stream.ReadByte(); err != io.EOF {
		return cmp.Or(err, errors.New("more bytes follow the end of its compressed stream"))
	}
	return nil
}
