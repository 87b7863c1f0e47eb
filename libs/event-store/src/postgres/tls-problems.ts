import { codeOf, messageOf } from '../error-code';

/** By the code that Node gives a failure, or the driver's message where there is none. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /SELF_SIGNED_CERT|^UNABLE_TO_(VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)|^CERT_UNTRUSTED|^INVALID_CA/,
    "Name its authority's certificate in the URL: sslmode=verify-full&sslrootcert=<file>. Unlike psql, Skald checks the certificate with sslmode=require too; sslmode=no-verify encrypts without checking",
  ],
  [/^ERR_TLS_CERT_ALTNAME_INVALID/, 'Use a host name in the URL that the certificate is for'],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "Renew its certificate, or correct this machine's clock"],
  [/^The server does not support SSL/, 'Turn on ssl in PostgreSQL, or take sslmode out of the URL'],
  [
    /^ERR_OSSL_|^ERR_SSL_.*(CERTIFICATE|UNKNOWN_CA)|^CERT_|^INVALID_PURPOSE/,
    "Check its certificate, and the files in the URL's sslrootcert, sslcert and sslkey",
  ],
];

/** What to put right, if this is a failure to set up TLS that trying again will not mend. */
export function tlsHintFor(error: unknown): string | undefined {
  const name = codeOf(error) || messageOf(error);
  return HINTS.find(([pattern]) => pattern.test(name))?.[1];
}
