package s3store

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"sync"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"golang.org/x/sync/errgroup"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

const (
	partSize = 5 << 20
	maxParts = 10000
	// partBuffers is how many parts are in memory: one being filled, and the rest being sent.
	partBuffers = 4
	// smallSize lets a manifest be written without a buffer of a part's size.
	smallSize = 64 << 10
	// writerKey is user metadata that tells a Put its own object from someone else's.
	writerKey = "holdfast-writer"
)

// upload is one Put. The SDK's transfer manager is not used, because it cannot send Content-MD5 with each part.
type upload struct {
	*Store
	name   string
	writer string
}

// written is what a response says of the object.
type written struct {
	kmsKeyID, version *string
}

// Put implements store.Store.
func (s *Store) Put(ctx context.Context, name string, body io.Reader) (store.Receipt, error) {
	if err := s.probeKey(ctx, name); err != nil {
		return store.Receipt{}, err
	}
	return s.newUpload(name).put(ctx, body)
}

func (s *Store) newUpload(name string) upload {
	return upload{Store: s, name: name, writer: rand.Text()}
}

func (u upload) put(ctx context.Context, body io.Reader) (store.Receipt, error) {
	part, last, err := fill(body, make([]byte, 0, smallSize))
	if err == nil && !last {
		part, last, err = fill(body, append(make([]byte, 0, partSize), part...))
	}
	if err != nil {
		return store.Receipt{}, err
	}
	var result written
	if last {
		result, err = u.single(ctx, part)
	} else {
		result, err = u.multipart(ctx, part, body)
	}
	if err != nil {
		return store.Receipt{}, err
	}
	return u.confirmKey(ctx, result)
}

// fill reads until buf is at its capacity or body ends. Unlike io.ReadFull, it never takes a body's own
// io.ErrUnexpectedEOF for its end.
func fill(body io.Reader, buf []byte) (data []byte, last bool, err error) {
	for len(buf) < cap(buf) {
		n, err := body.Read(buf[len(buf):cap(buf)])
		buf = buf[:len(buf)+n]
		if err == io.EOF {
			return buf, true, nil
		} else if err != nil {
			return nil, false, err
		}
	}
	return buf, false, nil
}

func (u upload) single(ctx context.Context, data []byte) (written, error) {
	sse, key := u.encryption()
	out, err := u.client.PutObject(ctx, &s3.PutObjectInput{
		Bucket: &u.bucket, Key: u.key(u.name), Body: bytes.NewReader(data), ContentMD5: contentMD5(data), IfNoneMatch: new("*"),
		ServerSideEncryption: sse, SSEKMSKeyId: key, Metadata: map[string]string{writerKey: u.writer},
	})
	if err != nil {
		return u.landed(ctx, err)
	}
	return written{kmsKeyID: out.SSEKMSKeyId, version: out.VersionId}, nil
}

func (u upload) multipart(ctx context.Context, first []byte, rest io.Reader) (_ written, err error) {
	// Some servers ignore If-None-Match when an upload is completed. A writer that may not read goes on regardless.
	if _, err := u.head(ctx); err == nil {
		return written{}, fmt.Errorf("%s: %w", u.URL(u.name), store.ErrExists)
	}
	// The request is not cancelled, or the upload could come to exist with no one knowing its ID.
	creating, done := store.CleanupContext(ctx)
	defer done()
	sse, key := u.encryption()
	created, err := u.client.CreateMultipartUpload(creating, &s3.CreateMultipartUploadInput{
		Bucket: &u.bucket, Key: u.key(u.name),
		ServerSideEncryption: sse, SSEKMSKeyId: key, Metadata: map[string]string{writerKey: u.writer},
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
	if err != nil {
		return written{}, u.failure("writing", u.name, err)
	}
	defer func() {
		if err != nil {
			ctx, done := store.CleanupContext(ctx)
			defer done()
			err = errors.Join(err, u.abort(ctx, u.name, created.UploadId))
		}
	}()

	parts, err := u.sendParts(ctx, created.UploadId, first, rest)
	if err != nil {
		return written{}, err
	}
	out, err := u.client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
		Bucket: &u.bucket, Key: u.key(u.name), UploadId: created.UploadId, IfNoneMatch: new("*"),
		MultipartUpload: &types.CompletedMultipartUpload{Parts: parts},
	})
	if err != nil {
		return u.landed(ctx, err)
	}
	return written{kmsKeyID: out.SSEKMSKeyId, version: out.VersionId}, nil
}

func (u upload) sendParts(ctx context.Context, uploadID *string, data []byte, rest io.Reader) ([]types.CompletedPart, error) {
	var (
		mu    sync.Mutex
		parts []types.CompletedPart
	)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	senders, ctx := errgroup.WithContext(ctx)
	send := func(data []byte, free chan<- []byte) {
		mu.Lock()
		defer mu.Unlock()
		i := len(parts)
		number := int32(i + 1)
		parts = append(parts, types.CompletedPart{PartNumber: &number})
		senders.Go(func() error {
			// Content-MD5 is signed and covers the body, so a second hash for the signature would add nothing.
			out, err := u.client.UploadPart(ctx, &s3.UploadPartInput{
				Bucket: &u.bucket, Key: u.key(u.name), UploadId: uploadID, PartNumber: &number,
				Body: bytes.NewReader(data), ContentMD5: contentMD5(data),
			}, s3.WithAPIOptions(v4.SwapComputePayloadSHA256ForUnsignedPayloadMiddleware))
			if err != nil {
				return u.failure("writing", u.name, err)
			}
			mu.Lock()
			defer mu.Unlock()
			parts[i].ETag = out.ETag
			free <- data[:0]
			return nil
		})
	}
	err := u.split(ctx, data, rest, send)
	if err != nil {
		cancel(err)
	}
	if sendErr := senders.Wait(); err == nil {
		err = sendErr
	}
	return parts, err
}

// split cuts the body into parts. send must give each buffer back through free.
func (u upload) split(ctx context.Context, data []byte, rest io.Reader, send func(data []byte, free chan<- []byte)) (err error) {
	free := make(chan []byte, partBuffers)
	for count, last := 1, false; len(data) > 0; count++ {
		if count > maxParts {
			return fmt.Errorf("%s would be larger than the %d GiB that fit in an upload", u.URL(u.name), maxParts*partSize>>30)
		}
		send(data, free)
		if last {
			break
		}
		if count < partBuffers {
			data = make([]byte, 0, partSize)
		} else {
			select {
			case data = <-free:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
		if data, last, err = fill(rest, data); err != nil {
			return err
		}
	}
	return nil
}

// landed looks whether a write that reported an error took effect. When a response is lost, the SDK's retry runs
// into the object that its first attempt made.
func (u upload) landed(ctx context.Context, err error) (written, error) {
	if errorCode(err) != "" {
		if head, headErr := u.head(ctx); headErr == nil && head.Metadata[writerKey] == u.writer {
			return written{kmsKeyID: head.SSEKMSKeyId, version: head.VersionId}, nil
		}
	}
	return written{}, u.failure("writing", u.name, err)
}

func (u upload) head(ctx context.Context) (*s3.HeadObjectOutput, error) {
	return u.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &u.bucket, Key: u.key(u.name)})
}

func contentMD5(data []byte) *string {
	sum := md5.Sum(data)
	return new(base64.StdEncoding.EncodeToString(sum[:]))
}
