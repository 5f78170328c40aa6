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

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// writerKey is user metadata that tells a Put its own object from someone else's.
const writerKey = "holdfast-writer"

// upload is one Put.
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
	parts, err := store.NewParts(body)
	if err != nil {
		return store.Receipt{}, err
	}
	var result written
	if data, whole := parts.Whole(); whole {
		result, err = u.single(ctx, data)
	} else {
		result, err = u.multipart(ctx, parts)
	}
	if err != nil {
		return store.Receipt{}, err
	}
	return u.confirmKey(ctx, result)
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

func (u upload) multipart(ctx context.Context, parts *store.Parts) (_ written, err error) {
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

	sent, err := u.sendParts(ctx, created.UploadId, parts)
	if err != nil {
		return written{}, err
	}
	out, err := u.client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
		Bucket: &u.bucket, Key: u.key(u.name), UploadId: created.UploadId, IfNoneMatch: new("*"),
		MultipartUpload: &types.CompletedMultipartUpload{Parts: sent},
	})
	if err != nil {
		return u.landed(ctx, err)
	}
	return written{kmsKeyID: out.SSEKMSKeyId, version: out.VersionId}, nil
}

func (u upload) sendParts(ctx context.Context, uploadID *string, parts *store.Parts) ([]types.CompletedPart, error) {
	var etags [store.MaxParts]*string
	count, err := parts.Send(ctx, func(ctx context.Context, number int, data []byte) error {
		// Content-MD5 is signed and covers the body, so a second hash for the signature would add nothing.
		out, err := u.client.UploadPart(ctx, &s3.UploadPartInput{
			Bucket: &u.bucket, Key: u.key(u.name), UploadId: uploadID, PartNumber: new(int32(number)),
			Body: bytes.NewReader(data), ContentMD5: contentMD5(data),
		}, s3.WithAPIOptions(v4.SwapComputePayloadSHA256ForUnsignedPayloadMiddleware))
		if err == nil {
			etags[number-1] = out.ETag
		}
		return u.failure("writing", u.name, err)
	})
	if err != nil {
		return nil, err
	}
	sent := make([]types.CompletedPart, count)
	for i := range sent {
		sent[i] = types.CompletedPart{PartNumber: new(int32(i + 1)), ETag: etags[i]}
	}
	return sent, nil
}

// landed looks whether a write that reported an error took effect. When a response is lost, the SDK's retry runs
// into the object that its first attempt made. A server that refuses a taken name before it has read the body may
// hang up, and then the refusal is lost too.
func (u upload) landed(ctx context.Context, err error) (written, error) {
	if errorCode(err) != "" || hungUp(err) {
		switch head, headErr := u.head(ctx); {
		case headErr != nil:
		case head.Metadata[writerKey] == u.writer:
			return written{kmsKeyID: head.SSEKMSKeyId, version: head.VersionId}, nil
		case hungUp(err):
			return written{}, fmt.Errorf("%s: %w", u.URL(u.name), store.ErrExists)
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
