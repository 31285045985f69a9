@"%~dp0win32-x64\scratch-vault.exe" %*
