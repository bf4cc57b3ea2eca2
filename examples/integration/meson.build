project('door', 'c')
fsmc = find_program(dependency('fsmc', native: true).get_variable('fsmc'))

machine = custom_target('door.fsm',
  input: 'door.fsm',
  output: ['door.h', 'door.c', 'door.dot'],
  depfile: 'door.d',
  command: [fsmc, 'build', '--depfile-for', 'ninja', '-MF', '@DEPFILE@',
            '-o', '@OUTDIR@', '@INPUT@'])

executable('door', 'main.c', machine[0], machine[1], dependencies: dependency('fsmrt'))
