package member

import (
	"fmt"
	"slices"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers of etcdserverpb.SnapshotResponse.
const (
	remainingBytesField = 2
	blobField           = 3
)

// chunk is a SnapshotResponse that reuses its memory. The generated type allocates each blob anew, and that garbage,
// as large as the database, lets the heap grow to twice what the pipeline's buffers need.
type chunk struct {
	blob      []byte
	remaining uint64
	message   []byte
}

// chunkCodec is gRPC's protobuf codec, except that it decodes into a chunk.
type chunkCodec struct {
	encoding.CodecV2
}

func newChunkCodec() chunkCodec {
	return chunkCodec{encoding.GetCodecV2(proto.Name)}
}

func (chunkCodec) Unmarshal(data mem.BufferSlice, into any) error {
	c, ok := into.(*chunk)
	if !ok {
		return fmt.Errorf("cannot decode a snapshot message into %T", into)
	}
	*c = chunk{message: slices.Grow(c.message[:0], data.Len())[:data.Len()]}
	data.CopyTo(c.message)
	for rest := c.message; len(rest) > 0; {
		number, kind, size := protowire.ConsumeField(rest)
		if size < 0 {
			return protowire.ParseError(size)
		}
		_, _, tagSize := protowire.ConsumeTag(rest)
		switch value := rest[tagSize:size]; {
		case number == remainingBytesField && kind == protowire.VarintType:
			c.remaining, _ = protowire.ConsumeVarint(value)
		case number == blobField && kind == protowire.BytesType:
			c.blob, _ = protowire.ConsumeBytes(value)
		}
		rest = rest[size:]
	}
	return nil
}
