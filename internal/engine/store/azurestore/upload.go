package azurestore

import (
	"bytes"
	"context"
	"crypto/md5"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/streaming"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blockblob"

	"github.com/hcp-holdfast/holdfast/internal/engine/store"
)

// writerKey is metadata that tells a Put its own blob from someone else's.
const writerKey = "holdfastwriter"

var ifAbsent = &blob.AccessConditions{ModifiedAccessConditions: &blob.ModifiedAccessConditions{IfNoneMatch: new(azcore.ETagAny)}}

// upload is one Put.
type upload struct {
	*Store
	name, writer string
}

// Put implements store.Store.
func (s *Store) Put(ctx context.Context, name string, body io.Reader) (store.Receipt, error) {
	parts, err := store.NewParts(body)
	if err != nil {
		return store.Receipt{}, err
	}
	u := upload{Store: s, name: name, writer: rand.Text()}
	if data, whole := parts.Whole(); whole {
		return store.Receipt{}, u.single(ctx, data)
	}
	return store.Receipt{}, u.inBlocks(ctx, parts)
}

func (u upload) single(ctx context.Context, data []byte) error {
	_, err := u.blob(u.name).Upload(ctx, streaming.NopCloser(bytes.NewReader(data)), &blockblob.UploadOptions{
		AccessConditions: ifAbsent, Metadata: map[string]*string{writerKey: &u.writer}, TransactionalValidation: checksum(data),
	})
	return u.landed(ctx, err)
}

func (u upload) inBlocks(ctx context.Context, parts *store.Parts) error {
	count, err := parts.Send(ctx, func(ctx context.Context, number int, data []byte) error {
		_, err := u.blob(u.name).StageBlock(ctx, u.blockID(number), streaming.NopCloser(bytes.NewReader(data)),
			&blockblob.StageBlockOptions{TransactionalValidation: checksum(data)})
		return u.failure("writing", u.name, err)
	})
	if err != nil {
		return err
	}
	blocks := make([]string, count)
	for i := range blocks {
		blocks[i] = u.blockID(i + 1)
	}
	_, err = u.blob(u.name).CommitBlockList(ctx, blocks, &blockblob.CommitBlockListOptions{
		AccessConditions: ifAbsent, Metadata: map[string]*string{writerKey: &u.writer},
	})
	return u.landed(ctx, err)
}

// blockID includes the writer, because all who write to one name share its uncommitted blocks.
func (u upload) blockID(number int) string {
	return base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%s%05d", u.writer, number))
}

// landed looks whether a write that found its name taken had itself taken it, in an attempt whose response was lost.
func (u upload) landed(ctx context.Context, err error) error {
	if err = u.failure("writing", u.name, err); errors.Is(err, store.ErrExists) {
		properties, readErr := u.blob(u.name).GetProperties(ctx, nil)
		if readErr = u.failure("reading", u.name, readErr); errors.Is(readErr, store.ErrUnavailable) {
			return readErr
		}
		for key, writer := range properties.Metadata {
			if strings.EqualFold(key, writerKey) && value(writer) == u.writer {
				return nil
			}
		}
	}
	return err
}

func checksum(data []byte) blob.TransferValidationType {
	sum := md5.Sum(data)
	return blob.TransferValidationTypeMD5(sum[:])
}

// AbortUploads implements store.Store. It leaves uncommitted blocks to Azure, which drops them after a week. The only
// quicker way is to commit an empty blob and delete it, and that blob would stay wherever deleting is not allowed.
func (s *Store) AbortUploads(context.Context, string, time.Time) error {
	return nil
}
