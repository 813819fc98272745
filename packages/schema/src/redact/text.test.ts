import { expect, test } from 'vitest';
import { redactDocument } from './document.ts';
import { redact } from './text.ts';

test.each([
  [
    'https://a.blob.core.windows.net/c/f?sv=2021&sig=S3CRET%2Fx&se=2027',
    'https://a.blob.core.windows.net/c/f?sv=2021&sig=[redacted]&se=2027',
  ],
  [
    'https://b.s3.amazonaws.com/k?X-Amz-Signature=S3CRET failed',
    'https://b.s3.amazonaws.com/k?X-Amz-Signature=[redacted] failed',
  ],
  ['url%3Fsv%3D1%26sig%3DS3CRET', 'url%3Fsv%3D1%26sig%3D[redacted]'],
  ['mysql://cromwell:S3CRET@db:3306/cromwell', 'mysql://cromwell:[redacted]@db:3306/cromwell'],
  ['postgres://u:S3@CRET@db/x', 'postgres://u:[redacted]@db/x'],
  ['https://u:S3CRET\r@example.org/x', 'https://u:[redacted]@example.org/x'],
  ['https://u:S3CRET\x1b[0m\r\x1b[K@example.org/x', 'https://u:[redacted]@example.org/x'],
  ['https://u:S3CRET\\r\\e[K@example.org/x', 'https://u:[redacted]@example.org/x'],
  ['https://S3CRET\r@example.org/x', 'https://[redacted]@example.org/x'],
  ['u:S3CRET\\r@tcp(db:3306)/x', 'u:[redacted]@tcp(db:3306)/x'],
  ['password=S3\\r.CRET denied', 'password=[redacted] denied'],
  ['password=S3CRET\\r\\nnext', 'password=[redacted]\\r\\nnext'],
  ['Authorization: Bearer S3CRET', 'Authorization: Bearer [redacted]'],
  ['{"password": "S3CRET word"}', '{"password": "[redacted]"}'],
  ['AccountName=a;AccountKey=S3CRET==;Suffix=b', 'AccountName=a;AccountKey=[redacted];Suffix=b'],
  ['export AWS_SECRET_ACCESS_KEY=S3CRET', 'export AWS_SECRET_ACCESS_KEY=[redacted]'],
  ['docker run -e DB=S3CRET ubuntu', 'docker run -e DB=[redacted] ubuntu'],
  ['login --password S3CRET now', 'login --password [redacted] now'],
  ['https://hooks.slack.com/services/T0/B0/S3CRET', 'https://hooks.slack.com/services/[redacted]'],
  [`got ${'eyJhbGciOiJIUzI1NiJ9'}.eyJzdWIiOiIxIn0.S3CRET`, 'got [redacted]'],
])('%s', (text, redacted) => {
  expect(redact(text)).toBe(redacted);
  expect(redact(redacted)).toBe(redacted);
});

test.each([
  'ubuntu@sha256:a3785f78ab8547ae2710c89e627783cfa7ee7824d3468cae6835c9f4eae23ff7',
  'https://registry.example.org:5000/tool@sha256:abcd',
  'Permission denied for worker@example-project.iam.gserviceaccount.com',
  'syntax error near unexpected token `fi',
  'KeyError: sample_id',
  'killed by signal=9',
])('leaves alone: %s', (text) => expect(redact(text)).toBe(text));

test('a whole document also loses its environment values, even when it is cut short', () => {
  const text = JSON.stringify({
    executors: [{ env: { A: 'S3CRET' } }],
    environment: [{ name: 'B', value: 'S3CRET' }],
    id: 'kept',
  });
  expect(JSON.parse(redactDocument(text))).toEqual({
    executors: [{ env: { A: '[redacted]' } }],
    environment: [{ name: 'B', value: '[redacted]' }],
    id: 'kept',
  });
  expect(redactDocument(text.slice(0, -5))).not.toContain('S3CRET');
});

test('a secret at the end of a string takes no more of the document with it', () => {
  const document = (secret: string) => ({
    command: [`login --token ${secret}`],
    script: `x --password ${secret}`,
    id: 1,
  });
  expect(JSON.parse(redactDocument(JSON.stringify(document('S3CRET'))))).toEqual(document('[redacted]'));
});
