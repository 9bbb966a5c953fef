url: http://localhost/
actions:
  - {type: declencher_scenario, scenario: _login}
  - {type: evaluer, script: total.textContent, attendu: "Total: 0 €"}
