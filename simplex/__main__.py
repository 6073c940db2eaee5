from simplex.cli import main

raise SystemExit(main())
