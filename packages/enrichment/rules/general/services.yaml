# The words that all providers share, so that a message which no other rule knows still gets its kind.
# Each quotes the message, and claims only `possible`.
lines: final
rules:
  - code: general/denied
    kind: permission
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:access|permission|request|operation)s? (?:is |was |has been )?denied|permission [\\"''‘’`]*[\w.]+[\\"''‘’`]* denied|PERMISSION_DENIED|AccessDenied|PermissionDenied|\bnot authori[sz]ed\b|\bunauthori[sz]ed (?:to|operation)|AuthorizationFail|does ?n.t have (?:[\w.]+ ){0,3}(?:permission|access|authorization)|do not have (?:\w+ )?(?:permission|access)|insufficient (?:permission|privilege|authentication scope)|(?:lacks|missing) (?:the )?(?:required |necessary )?permission|Required [\\"''‘’`]*[\w.]+[\\"''‘’`]* permission|\bnot writ[ae]ble|\bno (?:write|read) (?:permission|access)|write a read-?only|\bforbidden(?::| to\b| by\b|$)'
    captures:
      - '(?:perform(?: action)?:?|permission|have|Required) [\\"''‘’`]*(?<permission>[a-z]\w+(?:[:/][\w/*]+|\.\w+\.\w+))'
    identity: [permission]
    title: access was denied
    summary: "Access was denied: {{clip said 270}}"
    actions:
      - Find out which identity the job runs as; it is often a service account or role, not you. Check that the name of the resource is right.
      - 'Operator: grant that identity {{or permission "the access that the message names"}}.'
    examples:
      matches:
        - input: "Error: principal ci-runner is not authorized to perform vault:ReadSecret"
          facts: { permission: "vault:ReadSecret" }
        - "fetch failed: access denied for dataset cohort-7"
      misses:
        - "WARNING: access denied to the cache, continuing without it"
        - The job failed. Possible causes include access denied or a full disk.

  - code: general/unauthenticated
    kind: permission
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\bUNAUTHENTICATED\b|authentication (?:has )?failed|failed to authenticate|(?:invalid|expired|missing|bad) (?:\w+ )?(?:credentials|api key|access token)|(?:token|credentials?|password) (?:has |have |is |are )?expired|Permission denied \(publickey|(?:^|: )unauthori[sz]ed\b'
      - "Login failed for user|could not read Username for|(?:Incorrect|invalid|wrong|bad) (?:username|password|passphrase)|authori[sz]ation failed|bad decrypt|decryption failed|authentication (?:is )?required"
      - '\b\w*(?:AuthenticationError|AuthenticationException|AuthError|CredentialsError|CredentialsException)(?::.*|$)'
      - 'signature (?:does not match|did not match|mismatch)|account (?:\S+ )?(?:is|has been|was) (?:disabled|suspended|locked)'
    title: the credentials were refused
    summary: "The job's credentials were missing or refused: {{clip said 240}}"
    actions:
      - "Renew the credentials, and check that they reach the job: it does not inherit your login."
    examples:
      matches:
        - 'psql: error: FATAL: password authentication failed for user "etl"'
        - "SQLServerException: Login failed for user 'etl'."
        - "vault.AuthenticationError: the lease is over"
        - "Error: Your account is disabled"
      misses:
        - "Error handling: if authentication failed, log in again"

  - code: general/quota
    kind: quota
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - 'quota (?:\S+ ){0,3}(?:exceeded|exhausted|reached)|exceed(?:s|ed|ing)? (?:[\w''-]+ ){0,6}quota|Quota_?(?:Exceeded|Reached)|insufficient (?:\w+ )?quota|not enough quota|out of quota|[a-z]LimitExceeded|maximum number of [\w ]{3,40} (?:has been |was )?(?:reached|exceeded)'
      - 'reached (?:the|your|its) (?:\w+ )?(?:limit|maximum) (?:of|for|on) |limit exceeded for resource'
    captures:
      - 'quota (?:metric )?[\\"'']+(?<quota>[^\\"'']+)'
    identity: [quota]
    title: a quota is used up
    summary: "A quota was reached: {{clip said 270}}"
    actions:
      - Run fewer or smaller jobs at once, or release what is not in use.
      - 'Operator: ask for an increase of {{or quota "the quota that the message names"}}.'
    examples:
      matches:
        - input: "Error: quota 'widgets' exceeded for team lab"
          facts: { quota: widgets }
        - "Error: You have reached the limit of 50 job queues"
      misses:
        - "Checked quota: 12 of 100 in use, 0 errors"

  - code: general/throttled
    kind: service
    priority: 35
    confidence: possible
    retry: yes
    patterns:
      - 'rate[ _-]?limit[ _]?(?:exceeded|reached|ed\b)|\brate exceeded|too ?many ?requests|Throttling(?:Exception|:)|(?:was|were|been|being|is|request) throttled|RequestLimitExceeded|quota exceeded.*per (?:minute|second)'
      - "Resource has been exhausted|too much contention|too many (?:concurrent|connections|clients)"
    title: requests were throttled
    summary: "A service refused requests because they came too fast: {{clip said 230}}"
    actions:
      - Run it again with fewer jobs at once, and retry such requests with a growing delay.
    examples:
      matches:
        - "RuntimeError: API rate limit exceeded for 203.0.113.7"
        - "google.api_core.exceptions.ResourceExhausted: 429 Resource has been exhausted."
      misses:
        - ERROR rate limit exceeded, retrying in 2 s

  - code: general/unavailable
    kind: service
    priority: 30
    confidence: possible
    retry: yes
    patterns:
      - '(?:service|server|backend) (?:is )?(?:currently |temporarily )?(?:unavailable|busy|overloaded)|ServiceUnavailable|(?:Exception:|code =) UNAVAILABLE|Internal_?Server_?Error|\bstatus[=: ]+50[234]\b|internal (?:server )?error (?:has )?occurred|encountered an internal error|\bbackend ?error|(?:Exception:|code =) (?:DEADLINE_?EXCEEDED|INTERNAL)\b'
    title: a service failed
    summary: "A service that the job depends on failed or did not answer: {{clip said 220}}"
    actions:
      - Run it again. If it keeps failing, look at the provider's status page.
    examples:
      matches:
        - "Error: the licence server is temporarily unavailable"
      misses:
        - ERROR the server is busy, will retry

  - code: general/no-capacity
    kind: capacity
    priority: 30
    confidence: possible
    retry: yes
    patterns:
      - '(?:insufficient|not enough|not have (?:enough|sufficient)|\bout of|\bno) (?:[\w.-]+ )?capacity|\bstockout\b|capacity (?:is )?(?:not |un)available'
    # Dataflow says this whatever kept its workers from starting.
    unless: ["or a Compute Engine stockout"]
    title: no machine was free
    summary: "The provider had no capacity free: {{clip said 250}}"
    actions:
      - Run it again later, or allow other zones or machine types through {{setting "zones"}} and {{setting "machine"}}.
    examples:
      matches:
        - "Error: launch failed: Out of host capacity."
      misses:
        - If you see an error about insufficient capacity, pick another zone

  - code: general/preempted
    kind: preempted
    priority: 35
    confidence: possible
    retry: yes
    patterns:
      - '(?:was|were|been|got|being) pre-?empted|due to (?:\w+ )?pre-?emption|spot (?:instance |vm )?(?:was )?(?:interrupted|reclaimed|evicted)'
    title: the machine was taken back
    summary: "The job's machine was taken back: {{clip said 250}}"
    actions:
      - Run it again. If it keeps happening, raise {{setting "retries"}} or turn off {{setting "preemptible"}}.
    examples:
      matches:
        - "worker 3 failed: the instance was preempted"
      misses:
        - The task failed; it may have been preempted.

  - code: general/out-of-memory
    kind: out-of-memory
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - '\bout[ -]of[ -]memory|\b(?:not enough|insufficient) (?:RAM|memory)\b|memory limit (?:was )?(?:exceeded|reached)|exceed(?:s|ed) (?:\w+ ){0,2}memory (?:limit|quota)|\boom[ -]killed|(?:failed to|unable to|cannot|could ?n.?o?t|can.t) (?:re)?allocate (?:\S+ ){0,2}(?:memory|bytes|[kmg]i?b\b|buffer|space for|array)|memory allocation (?:\w+ )?(?:fail|error)|(?:malloc|calloc|realloc)\b.{0,40}\bfailed|memory (?:usage|allocation) limit|memory size .{0,40}exhausted'
      - 'job killed: p?v?mem \S+ exceeded limit|\bZ_MEM_ERROR\b'
    unless:
      - '\brequested\b.*\bavailable\b|nodes are available'
    title: ran out of memory
    summary: "The job seems to have run out of memory: {{clip said 240}}"
    actions:
      - '{{raise "memory"}}.'
    examples:
      matches:
        - "Error: plink ran out of memory"
        - "=>> PBS: job killed: mem 9000000kb exceeded limit 8388608kb"
      misses:
        - "error: insufficient memory on every host (64 requested, 32 available)"
        - Set maxRetries for out of memory errors
        - Use --low-mem to avoid running out of memory

  - code: general/out-of-disk
    kind: out-of-disk
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - '\bout of (?:disk|storage) space|\b(?:not enough|insufficient) (?:free )?(?:disk|storage) space|(?:not enough|inadequate) (?:free )?space|\bdisk space\b.{0,100}\b(?:necessary|needed|required|too low)|no (?:more |free )?(?:disk )?space (?:left|available|remaining)|disk is full|database or disk is full'
      # A file takes fewer bytes than it is given when there is no room.
      - '\b\d+ requested and \d+ written|write failed \(wrong size\)|wrote only \d+ of \d+ bytes'
    title: ran out of disk space
    summary: "The job seems to have run out of disk space: {{clip said 240}}"
    actions:
      - '{{raise "disk"}}.'
    examples:
      matches:
        - "fatal: insufficient disk space in /scratch"
        - "OSError: 100000 requested and 2032 written"
      misses:
        - "WARNING: may run out of disk space"

  - code: general/timed-out
    kind: timeout
    priority: 30
    confidence: possible
    patterns:
      - '\b(?:job|task|step|command|process|pipeline|workflow|execution|build|script) (?:\S+ )?(?:has )?timed out\b|(?:time limit|timeout|wall ?time) (?:\S+ ){0,3}(?:exceeded|reached|expired)|exceed(?:s|ed|ing) (?:\w+ ){0,3}(?:time limit|timeout|wall ?time|run ?time)'
      - 'within (?:the )?timeout period|Timed out waiting for (?:the )?(?:task|job)s?\b|due to (?:\w+ )?timeout|max(?:imum)? (?:\w+ )?time .{0,40}exceeded'
      - 'exceed(?:s|ed) (?:\w+ )?max(?:imum)? (?:\w+ )?duration'
      - 'Timed out (?:while )?waiting for (?:\S+ ){1,4}to (?:start|finish|complete|become|be ready|come up)'
    title: timed out
    summary: "Something took longer than it was allowed to: {{clip said 240}}"
    actions:
      - Raise the limit that the message names; if it is the job's own, that is {{setting "time"}}. If the step is normally quick, run it again.
    examples:
      matches:
        - "Error: step assemble exceeded its time limit of 2h"
        - "RuntimeError: Tasks did not reach 'Completed' state within timeout period of 0:30:00"
        - "Error: Task exceeded maximum duration"
        - input: "Error: timed out waiting for the server to become ready"
          says: ["server"]
      misses:
        - ERROR task timed out, retrying
        - "Error: Future timed out after [60 seconds]"

  - code: general/invalid-value
    kind: config
    priority: 30
    confidence: possible
    retry: after-change
    exited: false
    patterns:
      - '\binvalid (?:value|(?:argument|parameter|option|configuration|field|request|setting)s?)\b[ :]+\S|INVALID_ARGUMENT|Invalid(?:Parameter|Argument|Property|Request)\w*|ValidationException|\bis not a valid \w|\b(?:value|parameter|argument|field|name|property)s? (?:\S+ ){0,4}(?:is|are) (?:invalid|not valid)|\bmust be one of\b|\b(?:unknown|unrecognized) (?:field|parameter|property|key)\b'
      - '\b(?:unexpected|illegal|unsupported|unrecognized|unknown) (?:value|argument)s?\b|\bexpected one of\b|cannot unmarshal|Cannot (?:deserialize|construct instance)|ValidationError: |\bvalidation failed\b|failed (?:\w+ )?validation'
      - '\(Invalid[A-Z]\w+\) |\bcode\W{1,4}Invalid[A-Z]\w+|\b(?:api-?version|name|id|path|key|size|type|format) \S+ is (?:invalid|not valid)'
    except:
      - &own-fault '\b(?:Key|Type|Attribute|Name|Index|Assertion|Value)Error\b|NullPointerException|IllegalArgumentException: requirement|^Error in .* : '
    title: a setting is not valid
    summary: "A value was refused: {{clip said 270}}"
    actions:
      - Correct the value that the message names, then submit again. Unchanged, it will be refused again.
    examples:
      matches:
        - 'Error: invalid value "fast" for field tier'
        - input: "Error: Unexpected value 'job' for enum Scope"
          says: ["Scope"]
        - "(InvalidApiVersionParameter) The api-version '2021' is invalid."
      misses:
        - "ValueError: invalid value encountered in column 3"

  - code: general/missing-required
    kind: config
    priority: 30
    confidence: possible
    retry: after-change
    exited: false
    patterns:
      - 'missing (?:a )?required \w|required (?:\S+ ){1,4}(?:is |was )?(?:missing|not (?:set|specified|provided))|MissingRequired|MissingParameter|\bmust be (?:specified|provided|set)\b|(?:parameter|argument|field|property|option) \S+ is required'
      - 'environment variable \S+ (?:is |was )?(?:not (?:set|defined|found)|missing|required)|\b(?:is|was|are) not (?:configured|provided|specified)\b'
      - '\bno (?:[\w-]+ ){1,4}(?:specified|provided|configured)\b'
      - '(?:parameter|argument|field|property) \S+ (?:can ?not|must not|may not) be (?:None|null|empty|blank)'
    except: [*own-fault]
    title: a required setting is missing
    summary: "A required value is missing: {{clip said 260}}"
    actions:
      - Add the value that the message names, then submit again.
    examples:
      matches:
        - 'Error: missing required field "region"'
        - "Error: environment variable STORAGE_KEY is not set"
        - input: "Error: no job queue was specified"
          says: ["job queue"]
        - input: "error: argument region cannot be empty"
          says: ["region"]
      misses:
        - "usage: error-report [-o OUT], where OUT must be specified once"

  - code: general/already-exists
    kind: config
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\balready exists\b|ALREADY_EXISTS|AlreadyExists'
    requires:
      - "(?:error|exception|fail|fatal|ALREADY_EXISTS).*already[ _]?exists"
    unless:
      - "^[0-9a-f]{12}: Already exists$"
    except: [*own-fault]
    title: the name is already taken
    summary: "Something that was to be created already exists: {{clip said 240}}"
    actions:
      - Use another name, or remove or reuse the one that exists; an earlier run may have left it.
    examples:
      matches:
        - "Error: queue nightly already exists"
      misses:
        - |
          Index already exists, skipping
          the job failed

  - code: general/not-found
    kind: config
    priority: 25
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:resource|project|bucket|dataset|table|queue|pool|cluster|network|subnet|subnetwork|topic|subscription|secret|role|account|definition|template|partition|region|zone|database|volume|group)s? (?:\S+ ){0,2}(?:was |is )?(?:not found|does ?n.t exist|could not be found)|ResourceNotFound'
      - '(?:cannot|can.t|could ?n.?t|could not|unable to|failed to) find (?:an? |the )?(?:\w+ )?(?:queue|pool|bucket|project|subnet|network|account|definition|secret|role|cluster|template)\b'
      - '\bno such (?:bucket|project|queue|pool|container|secret|role|account|cluster)\b'
    except: [*own-fault]
    title: something that the job names does not exist
    summary: "Something that the job names was not found: {{clip said 250}}"
    actions:
      - Check its name, and the project, account and region in which it is looked up. Some services also say this when access is denied.
    examples:
      matches:
        - "Error: secret db-password was not found"
        - Unable to find a job queue named main
        - "Error: no such bucket reads"
      misses:
        - ERROR table cache not found, falling back to a scan

  - code: general/unsupported
    kind: config
    priority: 25
    confidence: possible
    retry: after-change
    exited: false
    patterns:
      - '\b(?:is|are) not supported (?:in|for|with|by|on)\b|(?:error|exception): unsupported \w|\bdoes not support \w|\b(?:is|are) (?:not |in)compatible with\b'
      - "no longer (?:supported|available)|unsupported (?:feature|version|protocol|scheme)"
    requires:
      - "(?:error|exception|fail|fatal).*(?:support|compatible|no longer)"
    except: [*own-fault]
    title: the request is not supported
    summary: "The job asks for something that is not supported: {{clip said 240}}"
    actions:
      - Change or remove the option that the message names, then submit again.
    examples:
      matches:
        - "Error: encryption mode legacy is not supported in this region"
        - "Error: API version 2019-08-01 is no longer supported"
      misses:
        - |
          Colour is not supported on this terminal
          the job failed

  - code: general/bad-syntax
    kind: config
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\byaml: (?:line \d+|unmarshal errors)|yaml\.\w+\.(?:Scanner|Parser)Error|(?:error|failed|unable)(?: to)? (?:pars|load)(?:e|ing)? (?:the )?(?:\w+ )?config'
      - '(?:error|failed|unable)(?: to)? pars(?:e|ing) (?:the )?(?:WDL|CWL|workflow|template|manifest|job definition)\b'
    title: a configuration file cannot be read
    summary: "A configuration file could not be read: {{clip said 257}}"
    actions:
      - Correct the file at the place that the message names.
    examples:
      matches:
        - input: "Error: yaml: line 18: could not find expected ':'"
          says: ["line 18"]
        - input: "error: unable to parse the workflow main.cwl"
          says: ["main.cwl"]

  - code: general/cannot-fit
    kind: unsatisfiable
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\bno (?:\w+ )?(?:instance type|machine type|vm size)s? (?:\w+ ){0,3}(?:satisf|match|meet|fit|large enough)|(?:cannot|could not|unable to) find (?:an? |any )?(?:suitable|matching) (?:machine|instance|vm)'
    title: no machine fits
    summary: "No machine meets the request: {{clip said 267}}"
    actions:
      - Ask for less, or allow larger machine types through {{setting "machine"}}.
    examples:
      matches:
        - "Error: no instance type can satisfy the requested resources"

  - code: general/machine-lost
    kind: node-failure
    priority: 25
    confidence: possible
    retry: yes
    patterns:
      - '\b(?:node|instance|host|machine|vm) (?:\S+ )?(?:became (?:unreachable|unhealthy|unresponsive)|(?:was |has )?(?:terminated|stopped|shut down|rebooted) unexpectedly|(?:was )?unexpectedly (?:terminated|stopped|shut down))'
    title: the machine was lost
    summary: "The job's machine was lost: {{clip said 269}}"
    actions:
      - Run it again, and raise {{setting "retries"}} so that this happens by itself.
    examples:
      matches:
        - "Error: the node became unreachable"

  - code: general/cancelled
    kind: cancelled
    priority: 25
    confidence: possible
    retry: yes
    patterns:
      - '\b(?:job|task|workflow|pipeline|run) (?:\S+ )?(?:was |has been )?(?:cancell?ed|aborted|terminated) by (?:the |a )?(?:user|operator|admin)'
    title: "cancelled"
    summary: "Someone cancelled the job: {{clip said 270}}"
    actions:
      - Submit it again if the cancellation was not meant.
    examples:
      matches:
        - The job was cancelled by the user

  - code: general/constraint
    kind: config
    priority: 10
    confidence: possible
    retry: after-change
    exited: false
    patterns:
      - '\bmust (?:match|start with|end with|contain only|consist of|not (?:exceed|contain|be)|be (?:at (?:least|most)|between|less than|greater than|no (?:more|longer)|a multiple|unique|a valid|in the (?:form|range|same)))|\b(?:cannot|can not|may not|should not) (?:be (?:empty|null|blank|longer|greater|larger|less|used (?:with|together)|set (?:when|if|with))|exceed)\b|mutually exclusive|\b(?:only|exactly) one of\b|exceeds the (?:allowed )?(?:maximum|limit)|(?:does not|doesn.t) match (?:the )?(?:regex|pattern|regular expression)|FAILED_PRECONDITION: \w'
      - '\b(?:name|id|label|key|value|path|command|description)s? (?:\S+ )?(?:is|are) too (?:long|short)|number of \w+ exceeds'
      - 'error: (?:[\w-]+ ){1,3}is required|\bplease (?:provide|specify|supply) (?:an?|the) \w'
    except: [*own-fault]
    title: a setting breaks a rule
    summary: "A request was refused: {{clip said 274}}"
    actions:
      - Change what the message names, then submit again. Unchanged, it will be refused again.
    examples:
      matches:
        - "Error: a label cannot be longer than 63 characters"
        - "Error: options a and b are mutually exclusive"
        - "Failed to launch the job: its name is too long"
        - "Error: project id is required"
      misses:
        - "RuntimeError: k must be at least 3"
        - |
          Error: k must be at least 3
          exit code 1

  - code: general/connection-failed
    kind: network
    priority: 25
    confidence: possible
    retry: yes
    patterns:
      - '\b\w*(?:ConnectionError|ConnectionException|ConnectException|SocketException|SSLError|SSLException|TransportError|TransportException|URLError)(?::.*|$)'
      - "Net::(?:Read|Open)Timeout|(?:couldn.t|could not|cannot|unable to|failed to) connect to (?:the )?(?:server|host|.?https?://)"
      - "An error occurred while sending the request.*|RequestError: send request failed.*"
    title: a connection failed
    summary: "A network connection failed: {{clip said 268}}"
    actions:
      - Run it again. If it recurs, check that the job's network has a route to that server, and its proxy and firewall.
    examples:
      matches:
        - "requests.exceptions.ConnectionError: HTTPSConnectionPool(host='example.org', port=443): Max retries exceeded with url: /"
        - "java.net.SocketException: Socket closed"

  - code: general/bad-configuration
    kind: config
    priority: 25
    confidence: possible
    retry: after-change
    patterns:
      - '\b\w*(?:ConfigError|ConfigException|ConfigurationError|ConfigurationException|ImproperlyConfigured)(?::.*|$)'
    title: the configuration is wrong
    summary: "The configuration was refused: {{clip said 266}}"
    actions:
      - Correct the setting that the message names, then submit again.
    examples:
      matches:
        - "pipeline.ConfigurationError: no section for the aligner"

  - code: general/bad-url
    kind: config
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - 'InvalidURL|\binvalid UR[LI]\b|MalformedURL|URISyntaxException|UriFormatException|unsupported protocol scheme|Unrecognized scheme|No connection adapters were found'
    title: a URL is not valid
    summary: "A URL could not be read: {{clip said 272}}"
    actions:
      - "Correct the URL or endpoint in the settings: look for a missing scheme, stray quotes or spaces, and a variable that is empty."
    examples:
      matches:
        - input: "requests.exceptions.MissingSchema: Invalid URL 'tes/v1': No scheme supplied."
          says: ["tes/v1"]
        - "java.net.MalformedURLException: no protocol: foo"

  - code: general/try-again
    kind: service
    priority: 20
    confidence: possible
    retry: yes
    exited: false
    patterns:
      - '(?:please )?try again later|please (?:retry|try again)\b|\b(?:transient|temporary) (?:error|failure|issue)'
    unless:
      # Metaflow adds this to every failure.
      - Use @retry to retry
      - '\b(?:fix|correct|check|verify|ensure|update|change)\b.*(?:try again|retry)'
    title: a passing fault
    summary: "A service reported a fault that should pass: {{clip said 252}}"
    actions:
      - Run it again. If it keeps failing, look at the provider's status page.
    examples:
      matches:
        - "Error: Something went wrong on our end. Please try again later."
      misses:
        - "Error: fix the name, and please try again"
        - Task crashed with exit code 1. This could be a transient error.
