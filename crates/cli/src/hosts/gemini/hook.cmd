@rem () { :; }; . "${BASH_SOURCE%/*}/../plugin/bin/scratch-vault" hook gemini --package; exit 1
@"%~dp0..\plugin\bin\scratch-vault.exe" hook gemini --package || exit /b 1
