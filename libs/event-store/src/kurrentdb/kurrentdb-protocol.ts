/*
 * The adapter speaks gRPC on the official client's stubs, without its `KurrentDBClient`. That reads through a native
 * module whose calls cannot be cancelled and whose sockets cannot be closed, and it ends the process if a channel
 * closes under an append.
 */
export {
  Empty,
  StreamIdentifier,
  UUID,
} from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/shared_pb';
export { StreamsService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_grpc_pb';
export {
  AppendReq,
  AppendResp,
  ReadReq,
  ReadResp,
} from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_pb';
