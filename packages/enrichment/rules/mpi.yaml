# MPI libraries and their launchers.
rules:
  - code: mpi/not-enough-slots
    kind: config
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - 'not enough slots available in the system to satisfy the (?<ranks>\d+)'
      - "All nodes which are allocated for this job are already filled"
    title: mpirun was asked for more ranks than it has slots
    summary: "`mpirun` was asked for {{#if ranks}}{{ranks}} ranks, {{/if}}more than the job's tasks or the machine's cores give it slots for."
    actions:
      - Ask the scheduler for as many tasks (`--ntasks`, not `--cpus-per-task`) as there are ranks, lower `-np`, or pass `--oversubscribe`.
    examples:
      matches: ["There are not enough slots available in the system to satisfy the 4"]

  - code: mpi/no-launch-interface
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - '(?<why>PMI2?_Init (?:failed|returned -?\d+)|PMK_KVS_Barrier duplicate request|PMIx?_Init failed|OPAL ERROR: (?:Not initialized|Unreachable) in file \S*(?:pmix|ext)\w+_client\.c)'
      - "(?<why>PMI-1 wire protocol error|mpi/pmi2: (?:no value for key|invalid client request|request not begin with))"
      - '(?<why>PMI2?_Init \[[^\]]+\]: .+|Unable to start a daemon on the local node|Permission denied \(-?\d+\) in PMI\w*)'
      - '(?<why>No PMIx server was reachable|\d+ singletons will be started|PMI server not found|unable to (?:parse|decode) PMI\w* .{1,40})'
    title: the MPI library and its launcher do not fit together
    summary: "The MPI library could not get its ranks from the launcher, which speaks another version of PMI or none: {{why}}."
    actions:
      - Start it with the interface that the library was built for (`srun --mpi=pmix` or `--mpi=pmi2`; `flux run -o pmi=pmix`), or with that library's own `mpirun`.
    examples:
      matches:
        - "PMI2_Init failed to intialize.  Return code: 14"
        - "No PMIx server was reachable, but a PMI1/2 was detected."

  - code: mpi/ranks-cannot-connect
    kind: network
    priority: 25
    confidence: possible
    patterns:
      - "(?<why>An ORTE daemon has unexpectedly failed after launch|(?:ORTE|PRTE) (?:was unable to reliably start one or more daemons|has lost communication with a remote daemon))"
      - "(?<why>At least one pair of MPI processes are unable to reach each other|failed to send temp kvs to compute nodes|pmixp_p2p_send: .{0,80}send failed|unable to run bstrap_proxy)"
    title: the nodes of an MPI job could not reach each other
    summary: "The MPI job could not start or keep its connections between nodes: {{why}}."
    actions:
      - Run a two-node `hostname` with the same launcher. If that works, load the same MPI on every node and name the network interface that it should use.
      - "Operator: let the compute nodes reach each other by name, on all ports."
    examples:
      matches: ["srun: error: mpi/pmi2: failed to send temp kvs to compute nodes"]

  - code: mpi/aborted
    kind: command
    priority: 10
    patterns: ['MPI_ABORT was invoked on rank (?<rank>\d+)', 'application called MPI_Abort\(']
    title: the program aborted
    summary: The program itself called MPI_Abort{{#if rank}} on rank {{rank}}{{/if}}, which ends all of its ranks.
    actions:
      - Its reason is in the lines before the abort, or in the program's own log; pipe those to `causedby explain`.
    examples:
      matches: ["MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD"]

  - code: mpi/call-refused
    kind: command
    priority: 40
    retry: after-change
    lines: final
    patterns:
      - 'Fatal error in P?(?<call>MPI_\w+): (?<error>Invalid [a-z]+|Message truncated)'
      - '\b(?<error>MPI_ERR_(?:BUFFER|COUNT|TYPE|TAG|COMM|RANK|REQUEST|ROOT|GROUP|OP|TOPOLOGY|DIMS|ARG|TRUNCATE): [a-z ]+)'
    identity: [error]
    title: the program misused MPI
    summary: "MPI refused {{#if call}}the program's call of {{call}}{{else}}a call of the program's{{/if}}: {{error}}."
    actions:
      - Check that the number of ranks suits the program and its input, and that it runs with the MPI library that it was built with.
    examples:
      matches:
        - "Fatal error in PMPI_Bcast: Invalid root, error stack:"
        - "[node3:41] *** MPI_ERR_RANK: invalid rank"

  - code: mpi/not-initialised
    kind: config
    priority: 20
    confidence: possible
    retry: after-change
    patterns:
      [
        "(?:Fatal error in|An error occurred in) (?:P|internal_)?(?:MPI_)?Init",
        "It looks like (?:MPI_INIT|orte_init|opal_init) failed",
      ]
    title: MPI could not start
    summary: The program failed in MPI_Init, before its own work. The MPI library does not fit the launcher or the nodes' network.
    actions:
      - Run with the same MPI that the program was built with (`ldd PROGRAM`), by its own `mpirun` or the matching `srun --mpi=…`; the lines before this one name the part that failed.
    examples:
      matches: ["*** An error occurred in MPI_Init\n*** on a NULL communicator"]

  - code: mpi/component-missing
    kind: config
    priority: 45
    retry: after-change
    patterns:
      [
        "A requested component was not found, or was unable to be opened",
        'No components were able to be opened in the \w+ framework',
      ]
    captures: ['^Framework: +(?<framework>\w+)', '^Component: +(?<component>\w+)']
    title: the MPI library lacks a component that was asked for
    summary: The MPI library or its PMIx could not load {{#if component}}the {{framework}} component {{component}}{{else}}a component{{/if}}, which the environment or Slurm asks for.
    actions:
      - Use a build that has it, or choose another component in the `OMPI_MCA_{{or framework "*"}}` or `PMIX_MCA_{{or framework "*"}}` variable.
    examples:
      matches:
        - input: "A requested component was not found, or was unable to be opened.  This\nFramework: psec\nComponent: munge"
          says: [psec component munge]

  - code: mpi/fabric-unusable
    kind: network
    priority: 25
    confidence: possible
    patterns:
      - '(?<why>OFI \w+(?:\(\))? failed.*|OFI EP enable failed.*|UCX +ERROR .*(?:ibv_\w+|no active messages transport|Destination is unreachable|Transport retry count exceeded).*|The InfiniBand retry count between two MPI processes has been)'
    title: MPI could not use the nodes' interconnect
    summary: "The MPI library failed on the network between the nodes: {{clip why 220}}"
    actions:
      - Name a transport that these nodes have (`FI_PROVIDER`, `UCX_TLS`), and see that `ulimit -l` is unlimited inside the job. If it struck in mid-run, exclude those nodes.
    examples:
      matches: ["MPIDI_OFI_mpi_init_hook(1337): OFI addrinfo() failed (ofi_init.c:1337:No data available)"]

  - code: mpi/binding-impossible
    kind: config
    retry: after-change
    patterns:
      [
        "A request was made to bind to that would result in binding more",
        "Your job has requested more processes than the ppr",
        "mpirun has detected an attempt to run as root",
      ]
    captures: ["(?<root>attempt to run as root)"]
    title: mpirun refused to start the ranks as asked
    summary: "`mpirun` refused to start the ranks {{#if root}}as root{{else}}because their binding needs more cores than the job has{{/if}}."
    actions:
      - "{{#if root}}Run it as another user, or pass `--allow-run-as-root`.{{else}}Ask the scheduler for a core for each rank, or pass `--bind-to none`.{{/if}}"
    examples:
      matches: ["A request was made to bind to that would result in binding more"]

  - code: mpi/harmless
    # Open MPI then takes a slower transport.
    role: noise
    patterns:
      - "A high-performance Open MPI point-to-point messaging module|^was unable to find any relevant network interfaces|There was an error initializing an OpenFabrics device"
    examples:
      matches:
        - "WARNING: There was an error initializing an OpenFabrics device."
