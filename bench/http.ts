import { Agent, request } from 'node:http';

/** A lean keep-alive client, so that the load takes as little of the machine as it can. */
export class Http {
  private readonly agent = new Agent({ keepAlive: true });
  private readonly port: string;
  private keys = 0;

  constructor(
    url: string,
    private readonly token?: string,
  ) {
    this.port = new URL(url).port;
  }

  /** With a body it is a POST, under an idempotency key of its own. Any reply but a success is an error. */
  text(path: string, body?: string, token = this.token): Promise<string> {
    const headers =
      body === undefined
        ? {}
        : { 'content-type': 'application/json', 'idempotency-key': `key-${this.keys++}` };
    const options = {
      host: '127.0.0.1',
      port: this.port,
      agent: this.agent,
      path,
      headers: token ? { ...headers, authorization: `Bearer ${token}` } : headers,
      method: body === undefined ? 'GET' : 'POST',
    };
    return new Promise((resolve, reject) => {
      request(options, (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (piece) => (text += piece));
        response.on('end', () =>
          response.statusCode! < 300 ? resolve(text) : reject(new Error(`${path}: ${text}`)),
        );
      })
        .on('error', reject)
        .end(body);
    });
  }

  async json(path: string, body?: object) {
    return JSON.parse(await this.text(path, body && JSON.stringify(body)));
  }

  /** The path of a new battle. */
  async create(body: object): Promise<string> {
    return `/v1/battles/${(await this.json('/v1/battles', body)).battleId}`;
  }

  async metric(name: string): Promise<number> {
    return Number(new RegExp(`^${name} (.+)$`, 'm').exec(await this.text('/metrics'))![1]);
  }

  close(): void {
    this.agent.destroy();
  }
}

export function times<Result>(count: number, run: (index: number) => Promise<Result>): Promise<Result[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => run(index)));
}
