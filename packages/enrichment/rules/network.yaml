lines: final
rules:
  - code: network/name-not-resolved
    kind: network
    priority: 40
    patterns:
      - '(?:Could not resolve (?:host(?:name)?|proxy):?|unable to resolve host address|UnknownHostException:|getaddrinfo (?:ENOTFOUND|EAI_AGAIN)|Failed to resolve ''|Temporary failure resolving|DNS resolution failed for) ?[\\"''‘’`]*(?<host>[\w.-]*\w)'
      - 'lookup (?<host>[\w.-]*\w)(?: on \S+)?: (?:no such host|server misbehaving)'
      - '(?:^|\s)(?<host>[\w%-]+(?:\.[\w%-]+)+): (?:Name or service not known|Temporary failure in name resolution|nodename nor servname provided)'
      - "Temporary failure in name resolution|Name or service not known|nodename nor servname provided|No such host is known"
      - 'Unable to find the server at (?<host>[\w.-]*\w)'
      - 'lookup (?<host>[\w.-]*\w)(?: on \S+)?: (?:read udp \S+ )?i/o timeout'
      - 'using address (?<host>[\w.-]*\w):\d+ \(unresolved: true\)|(?<host_2>[\w.-]*\w)/<unresolved>:\d+|UnresolvedAddressException'
      - 'Name does not resolve|No address associated with hostname|gaierror: \[Errno -[235]\]'
    except: &passing
      - '^sudo: |\bwaiting for \w+:|\bDEBUG\b'
    captures: &host
      - '(?:host=''|dial tcp |connect(?:ing|ion)? to (?:host )?)(?<host>[\w-]+(?:\.[\w-]+)+|localhost)'
    identity: [host]
    title: a host name could not be resolved
    summary: The job could not look up {{or host "a host's name"}} in DNS.
    actions:
      - Check the spelling of {{or host "the name"}}. If it is right and only some jobs fail, run them again.
      - 'Operator: check that the job''s network can resolve it (`getent hosts {{or host "HOST"}}` on such a machine); compute nodes often have no access to the internet.'
    examples:
      matches:
        - input: "curl: (6) Could not resolve host: data.example.org"
          facts: { host: data.example.org }
        - input: "dial tcp: lookup db.example.org on 10.0.0.2:53: no such host"
          facts: { host: db.example.org }
        - "httplib2.error.ServerNotFoundError: Unable to find the server at batch.googleapis.com"
        - "Error: dial tcp: lookup example.org: i/o timeout"
        - input: "org.http4s.client.ConnectionFailure: Error connecting to https://example.org using address example.org:443 (unresolved: true)"
          facts: { host: example.org }
        - "socket.gaierror: [Errno -2] Name does not resolve"
      misses:
        - "WARNING: Temporary failure in name resolution, retrying"

  - code: network/connection-refused
    kind: network
    priority: 40
    patterns:
      - 'Connection refused|ECONNREFUSED(?: (?<host>[\w.-]*\w))?|actively refused it|curl: \(7\)|Failed to connect to \S+.* Could ?n.?o?t connect to server'
      - '\[Errno 111\] Connect call failed'
    except: *passing
    captures: *host
    identity: [host]
    title: a connection was refused
    summary: '{{or host "A server"}} did not accept the job''s connection: nothing listens at that address and port, or a firewall rejects it.'
    actions:
      - Check the address and port, and that the server is running. In a container, `localhost` is the container itself.
    examples:
      matches:
        - input: "curl: (7) Failed to connect to 127.0.0.1 port 9 after 0 ms: Couldn't connect to server"
          facts: { host: "127.0.0.1" }
        - "ConnectionRefusedError: [Errno 111] Connection refused"
        - "OSError: [Errno 111] Connect call failed ('192.0.2.1', 8000)"
      misses:
        - |
          probe: Connection refused
          Counting reads
          Traceback (most recent call last):
          KeyError: 3
        - Connection refused; will retry in 5 s

  - code: network/unreachable
    kind: network
    priority: 40
    patterns:
      - '(?<error>Network (?:is )?unreachable|(?:Network|Host) is down|Host is unreachable|\bE(?:HOST|NET)UNREACH|Machine is not on the network|No route to host|Connect(?:ion)? timed out|ConnectTimeout|\bETIMEDOUT)'
      - 'dial tcp \S+ (?<error>i/o timeout)'
      - 'curl: \(28\) (?<error>Failed to connect)'
      - '(?<error>Communications link failure|Timed out after \d+ ms while waiting (?:to connect|for a server)|Tcp command \[Connect.{0,200} failed|TCP/IP connection to the host .{0,100} has failed|The connection attempt failed)'
      - "(?<error>Cannot connect to proxy|request canceled while waiting for connection|connected party did not properly respond)"
      - '\[Errno (?:101|110|113)\] (?<error>Connect call failed)'
      - '(?:\[Errno 110\]|connect:) (?<error>Operation timed out)'
    except: *passing
    captures: *host
    identity: [host]
    title: a host could not be reached
    summary: The job could not reach {{or host "a server"}} ({{error}}).
    actions:
      - If only some jobs fail, run them again.
      - 'Operator: check the routes and firewall rules from the job''s network to {{or host "it"}}. A machine with no public address needs NAT or a private endpoint.'
    examples:
      matches:
        - input: "dial tcp 203.0.113.9:443: i/o timeout"
          facts: { host: "203.0.113.9" }
        - "OSError: [Errno 101] Network is unreachable"
        - "com.mysql.cj.jdbc.exceptions.CommunicationsException: Communications link failure"
        - "requests.exceptions.ProxyError: Cannot connect to proxy"
        - "TimeoutError: [Errno 110] Connect call failed ('192.0.2.1', 443)"
        - "OSError: [Errno 113] Host is unreachable"
        - "Error: connect EHOSTUNREACH 192.0.2.1:443"

  - code: network/connection-lost
    kind: network
    priority: 40
    retry: yes
    patterns:
      - '(?<error>Connection reset(?: by peer)?|ECONNRESET|Remote end closed connection|Read timed out|TLS handshake timeout|transfer closed with \d+ bytes remaining|IncompleteRead|Premature end of Content-Length|socket hang up|Empty reply from server)'
      - '(?<error>NoHttpResponseException|Broken pipe \(Write failed\)|Connection closed prematurely|server closed the connection unexpectedly|http2: client connection lost|Connection aborted|Software caused connection abort|Network dropped connection on reset|ChunkedEncodingError|ContentTooShortError)'
      - '(?<error>socket\.timeout: .*timed out|Timeout of \d+ seconds was reached|InternetOpenUrl failed: .The operation timed out|EOF occurred in violation of protocol|ReadTimeout(?:Exception|Error)|httpx\.ReadTimeout|Client\.Timeout exceeded|configured HttpClient\.Timeout|Timeout when reading or writing data)'
      - '(?<error>(?:Connection closed|Read error) at byte \d+).*\. Giving up'
    except: *passing
    captures: *host
    identity: [host]
    title: a connection broke off
    summary: A connection{{#if host}} to {{host}}{{/if}} broke off before the answer was complete ({{error}}).
    actions:
      - Run it again. If it recurs, retry the transfer in the script (`curl --retry 5 --retry-all-errors`) or run fewer jobs at once.
    examples:
      matches:
        - "curl: (56) Recv failure: Connection reset by peer"
        - "Caused by: org.apache.http.NoHttpResponseException: example.org:443 failed to respond"
        - "socket.timeout: timed out"
        - "2026-03-02 10:00:00 (12 MB/s) - Connection closed at byte 20000. Giving up."
      misses:
        - WARN Connection reset, trying again

  - code: network/port-in-use
    kind: network
    priority: 40
    retry: after-change
    patterns:
      - "Address (?:already )?in use|EADDRINUSE|port is already allocated"
    except: *passing
    title: a port is already in use
    summary: "The program could not open a port: another process on the machine holds it, or too many connections have used up the free ones."
    actions:
      - Give each job its own port, or let the program choose a free one (port 0).
    examples:
      matches:
        - "OSError: [Errno 98] Address already in use"

  - code: network/no-local-address
    kind: network
    priority: 40
    confidence: possible
    retry: yes
    patterns:
      - "Cannot assign requested address|Address not available|No buffer space available|EADDRNOTAVAIL|Only one usage of each socket address"
    except: *passing
    title: no local address was free
    summary: "The program could not open a connection: the machine has used up its ports, or the server resolved to an IPv6 address and the machine has none."
    actions:
      - Run it again. If it recurs, reuse connections and open fewer at once, or make the program prefer IPv4.
    examples:
      matches:
        - "OSError: [Errno 99] Cannot assign requested address"
